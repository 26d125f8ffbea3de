"""Read-only admin pages for games and their log entries."""

from django.contrib import admin

from games.models import Game, LogEntry
from splendor_site.core.readonly_admin import ReadOnlyAdmin


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["id", "status", "turn", "deadline", "created_at", "ended_at", "deal_hash"]
    list_filter = ["status"]


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnlyAdmin):
    list_display = ["game", "sequence", "turn", "seat", "move", "via", "at"]
    list_filter = ["via"]
    ordering = ["-id"]

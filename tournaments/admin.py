"""The read-only Django admin for leagues."""

from django.contrib import admin

from splendor_site.core.readonly_admin import ReadOnlyAdmin
from tournaments.models import Entry, LadderStep, League, Result, Table, Tournament


@admin.register(League)
class LeagueAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "created_at"]


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "league", "format", "started_at", "standings_stale"]
    list_filter = ["format", "standings_stale"]
    list_select_related = ["league", "terms"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["id", "tournament", "seed", "member", "state"]
    list_filter = ["state"]
    list_select_related = ["tournament__terms", "member__user"]
    ordering = ["-id"]


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin):
    list_display = ["id", "tournament", "round", "game", "result", "created_at"]
    list_select_related = ["tournament__terms", "game", "result"]


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin):
    list_display = ["id", "table", "ended_at", "rated", "entered_by", "reason", "recorded_at"]
    list_select_related = ["table", "entered_by"]


@admin.register(LadderStep)
class LadderStepAdmin(ReadOnlyAdmin):
    list_display = ["id", "tournament", "kind", "entry", "table", "rung", "by", "reason", "at"]
    list_filter = ["kind"]
    list_select_related = ["tournament__terms", "entry__member__user", "table", "by"]
    ordering = ["-id"]

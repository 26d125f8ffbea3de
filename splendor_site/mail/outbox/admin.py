"""Read-only admin pages for the outbox."""

from django.contrib import admin

from splendor_site.core.readonly_admin import ReadOnlyAdmin
from splendor_site.mail.outbox.models import Hold, Message, Recipient


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = ["id", "kind", "recipient", "state", "created_at", "attempts", "error"]
    list_filter = ["state", "kind"]


@admin.register(Hold)
class HoldAdmin(ReadOnlyAdmin):
    list_display = ["began_at", "ended_at", "kind", "reason"]


@admin.register(Recipient)
class RecipientAdmin(ReadOnlyAdmin):
    list_display = ["email", "stopped_at", "bounced_at", "bounce"]
    search_fields = ["email"]

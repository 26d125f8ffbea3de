"""The admin page for users, on which only the staff flag can be changed."""

from django.contrib import admin
from django.http import HttpRequest

from splendor_site.accounts.models import User
from splendor_site.core.readonly_admin import ReadOnlyAdmin


@admin.register(User)
class UserAdmin(ReadOnlyAdmin):
    list_display = ["id", "email", "name", "is_staff", "is_active", "joined_at"]
    list_filter = ["is_staff", "is_active"]
    search_fields = ["email", "name"]
    # Whoever could change an address could take over that player's seats.
    # `is_active` is read-only too, since a ban must do more than clear it.
    readonly_fields = ["id", "email", "name", "is_active", "joined_at"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return True

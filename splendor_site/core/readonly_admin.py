"""The base class of every admin page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """Shows only the columns in `list_display`, so that a new secret field is hidden by default.

    It allows no changes, because all writes go through services.
    """

    def get_fields(self, request: HttpRequest, obj: object = None) -> list[Any]:
        return list(self.list_display)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, which could reveal a secret letter by letter.
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

"""Cursor pagination for every REST list."""

from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from django.db import DataError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import pagination
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


class Cursor(pagination.CursorPagination):
    """Pages in the order of the view's `ordering`, as `{"results": [...], "next": URL}`."""

    page_size = 500
    page_size_query_param = "limit"
    max_page_size = 500

    def get_ordering(
        self, request: Request, queryset: QuerySet[Any, Any], view: APIView
    ) -> tuple[str, ...]:
        return getattr(view, "ordering", ("pk",))

    def paginate_queryset(
        self, queryset: Any, request: Request, view: APIView | None = None
    ) -> list[Any] | None:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (NotFound, ValueError, OverflowError, DataError, DjangoValidationError):
            raise ParseError(_("This cursor is not valid for this list.")) from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

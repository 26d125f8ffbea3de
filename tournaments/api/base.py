from typing import Any

from django.db.models import QuerySet
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from games.accounts.models import User
from games.accounts.web import signed_in


class Routes(GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"
    ordering: tuple[str, ...] = ("pk",)

    @property
    def caller(self) -> User:
        return signed_in(self.request)

    def listed(self, rows: QuerySet[Any], out: type[BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(out(self.paginate_queryset(rows), many=True).data)

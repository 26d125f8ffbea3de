"""What all routes are built from."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from games.accounts.models import User
from games.accounts.web import signed_in, viewer

Shape = type[Serializer[Any]]
Handler = Callable[..., Any]


class Routes(GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"
    ordering: tuple[str, ...] = ("pk",)
    takes: Shape

    @property
    def caller(self) -> User:
        return signed_in(self.request)

    @property
    def viewer(self) -> User | None:
        return viewer(self.request)

    def given(self) -> dict[str, Any]:
        """The valid body, or a GET's query. Ask after checking access, which comes first."""
        request = self.request
        data = request.query_params if request.method in {"GET", "HEAD"} else request.data
        body = self.takes(
            data=data, partial=request.method == "PATCH", context={"request": request}
        )
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)


def answers(
    out: Shape | None,
    *,
    to: Shape | None = None,
    query: Shape | None = None,
    status: HTTPStatus = HTTPStatus.OK,
    many: bool = False,
    **documented: Any,
) -> Callable[[Handler], Handler]:
    """Serialize what a handler returns, and say the same in the OpenAPI document.

    With `many`, a queryset is paged and a list goes out whole.
    """

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def serve(view: Routes, request: Request, **path: str) -> HttpResponseBase:
            view.takes = to or query or Serializer
            found, context = handler(view, request, **path), {"request": request}
            if isinstance(found, HttpResponseBase):
                return found
            if out is None:
                return Response(status=HTTPStatus.NO_CONTENT)
            if not many:
                return Response(out(found, context=context).data, status)
            if isinstance(found, QuerySet):
                page = view.paginate_queryset(found)
                return view.get_paginated_response(out(page, many=True, context=context).data)
            rows = out(found, many=True, context=context).data
            return Response({"results": rows, "next": None}, status)

        responses = {int(status): out(many=many)} if out else {204: None}
        described: dict[str, Any] = {
            "request": to,
            "responses": responses,
            "parameters": [query] if query else [],
        }
        return extend_schema(**described | documented)(serve)

    return decorate

"""What all routes are built from."""

from __future__ import annotations

import hashlib
import inspect
import json
from collections.abc import Callable, Sequence
from functools import partial, wraps
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, cast

from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponseBase
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.http import quote_etag
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from splendor_site.core.errors import NothingDone
from splendor_site.core.idempotency.rest import once_per_key
from splendor_site.core.rest import ignored_fields, scopes
from splendor_site.core.rest.scopes import Scope, token_of
from splendor_site.core.web.current_user import signed_in, viewer

if TYPE_CHECKING:
    from splendor_site.accounts.models import ApiToken, User

Shape = type[Serializer[Any]]
Handler = Callable[..., Any]


class Routes(GenericViewSet[Any]):
    """`scope` is what changing anything here needs. `model` is what an id in the path names."""

    lookup_value_regex = "[0-9]{1,18}"
    ordering: tuple[str, ...] = ("pk",)
    scope = Scope.ORGANIZE
    model: type[Model] | None = None
    takes: Shape
    asks: Shape

    def __init_subclass__(cls) -> None:
        """Only now, since `action` would wipe what `extend_schema` notes on a handler."""
        for handler in vars(cls).values():
            if described := getattr(handler, "described", None):
                extend_schema(**described)(handler)

    @property
    def caller(self) -> User:
        return signed_in(self.request)

    @property
    def viewer(self) -> User | None:
        return viewer(self.request)

    @property
    def token(self) -> ApiToken | None:
        return token_of(self.request)

    def given(self) -> dict[str, Any]:
        """The valid body. Ask for it after checking access, whose refusal comes first."""
        return self._valid(self.takes, self.request.data, partial=self.request.method == "PATCH")

    def asked(self) -> dict[str, Any]:
        return self._valid(self.asks, self.request.query_params, partial=False)

    def _valid(self, shape: Shape, data: object, *, partial: bool) -> dict[str, Any]:
        body = shape(data=data, partial=partial, context={"request": self.request})
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)


def endpoint(
    out: Shape | None,
    *,
    to: Shape | None = None,
    query: Shape | None = None,
    status: HTTPStatus = HTTPStatus.OK,
    many: bool = False,
    scope: Scope | None = None,
    public: bool = False,
    secret: bool = False,
    leagueless: bool = False,
    **documented: Any,
) -> Callable[[Handler], Handler]:
    """Guard a handler, serialize what it returns, and say the same in the OpenAPI document.

    With `many`, a queryset is paged and a list goes out whole. A `public` route needs no token
    for what is public. A `secret` answer is never stored, so its request cannot be replayed.
    A `leagueless` list goes out whole even to a token for one league.
    """

    def decorate(handler: Handler) -> Handler:
        def respond(view: Routes, request: Request, path: dict[str, str]) -> HttpResponseBase:
            view.takes, view.asks = to or Serializer, query or Serializer
            try:
                found = handler(view, request, **path)
            except NothingDone as done_before:
                found = done_before.subject
            if isinstance(found, HttpResponseBase):
                return found
            if many and not leagueless:
                found = scopes.listed(found, view.token, is_under_id="pk" in path)
            return _shown(view, found, out, status, many=many)

        @wraps(handler)
        def serve(view: Routes, request: Request, **path: str) -> HttpResponseBase:
            is_reading, answer = (
                request.method in {"GET", "HEAD"},
                partial(respond, view, request, path),
            )
            if view.token is None:
                return tagged(request, _for_a_visitor(answer, public=public))
            scopes.require(view.token, scope or (Scope.READ if is_reading else view.scope))
            scopes.require_league(view.token, view.model, path.get("pk"), is_reading=is_reading)
            if is_reading:
                return tagged(request, answer())
            response = answer() if secret else once_per_key(request, answer)
            return ignored_fields.name_them(response, request, to)

        summary, _, description = (inspect.getdoc(handler) or "").partition("\n\n")
        described: dict[str, Any] = {
            "summary": summary,
            "description": description,
            "request": to,
            "responses": {int(status): out(many=many)} if out else {204: None},
            "parameters": [*_path_of(handler), *([query] if query else [])],
            "auth": [{"token": []}, *([{}] if public else [])],
            "extensions": {"x-scope": scope, "x-secret": secret},
        }
        serve.described = described | documented  # type: ignore[attr-defined]
        serve.leagueless = leagueless  # type: ignore[attr-defined]
        return serve

    return decorate


def tagged(
    request: Request, response: HttpResponseBase, version: object = None
) -> HttpResponseBase:
    """With an ETag for this viewer, made from the version if given, and else from the content."""
    if response.has_header("ETag") or response.status_code != HTTPStatus.OK:
        return response
    if version is None:
        version = (
            response.data if isinstance(response, Response) else getattr(response, "content", "")
        )
    content = json.dumps([request.user.pk, version], default=str)
    response["ETag"] = quote_etag(hashlib.sha256(content.encode()).hexdigest()[:32])
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization"])
    unchanged: Any = get_conditional_response(
        request, response["ETag"], response=cast(Any, response)
    )
    return cast(HttpResponseBase, unchanged)


def _for_a_visitor(answer: Callable[[], HttpResponseBase], *, public: bool) -> HttpResponseBase:
    """What is private and what is missing both ask for a token."""
    if not public:
        raise NotAuthenticated
    try:
        return answer()
    except Http404:
        raise NotAuthenticated from None


def _shown(view: Routes, found: Any, out: Shape | None, status: int, *, many: bool) -> Response:
    context = {"request": view.request}
    if out is None:
        return Response(status=HTTPStatus.NO_CONTENT)
    if not many:
        return Response(out(found, context=context).data, status)
    if isinstance(found, QuerySet):
        page = view.paginate_queryset(found)
        return view.get_paginated_response(out(page, many=True, context=context).data)
    return Response({"results": out(found, many=True, context=context).data, "next": None}, status)


def _path_of(handler: Handler) -> Sequence[OpenApiParameter]:
    has_id = "pk" in inspect.signature(handler).parameters
    return [OpenApiParameter("id", int, OpenApiParameter.PATH)] if has_id else []

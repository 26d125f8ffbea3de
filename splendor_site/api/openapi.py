"""The OpenAPI document, and the page that shows it."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from games.api.serializers import moves
from splendor_site.core.rest.problems import problem

IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string", "maxLength": 255},
    "description": "Sent again within a day, the request gets its first answer and does no more.",
}


class FieldError(serializers.Serializer[Any]):
    field = serializers.CharField(allow_blank=True)
    detail = serializers.CharField()


class Problem(serializers.Serializer[Any]):
    """RFC 9457."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable, for programs.")
    detail = serializers.CharField(help_text="For people.")
    rule = serializers.CharField(required=False, help_text="The rule that a move breaks.")
    errors = FieldError(many=True, required=False)  # type: ignore[assignment]


class Operations(AutoSchema):
    """Adds what all routes have in common."""

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if not (operation := super().get_operation(*args, **kwargs)):
            return operation
        for serializer in (moves.StructuredMove, moves.Choice, Problem):
            self.resolve_serializer(serializer, "response")
        content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        operation["responses"]["4XX"] = {
            "description": "A refusal, with its `code`.",
            "content": content,
        }
        if self.method == "GET":
            operation["responses"]["304"] = {"description": "It matches `If-None-Match`."}
        if not operation.pop("x-secret") and self.method == "POST":
            operation.setdefault("parameters", []).append(IDEMPOTENCY_KEY)
        view: Any = self.view
        operation["x-scope"] = str(
            operation["x-scope"] or ("read" if self.method == "GET" else view.scope)
        )
        return operation

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return str(type(serializer).__name__.removesuffix("Out"))


def add_examples(result: dict[str, Any], **_context: object) -> dict[str, Any]:
    """Add the examples in `examples.json`, which are real requests and responses of the demo."""
    for name, example in json.loads(
        files(__package__).joinpath("examples.json").read_text()
    ).items():
        result["components"]["schemas"][name]["example"] = example
    return result


@cache
def document() -> dict[str, Any]:
    """Return the OpenAPI document. It is generated once for each process."""
    generator: Any = SchemaGenerator
    return dict(generator().get_schema(public=True))


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    if request.method not in {"GET", "HEAD"}:
        return problem(405, "method_not_allowed", _("The document can only be read."))
    return JsonResponse(document())


@csp_update({"img-src": ["'self'", "data:"]})
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")

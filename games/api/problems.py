"""The API's exception handler, which turns a `MoveError` into a 422 problem document."""

from typing import Any

from django.http import JsonResponse

from games.rules import MoveError
from splendor_site.core.rest import problems


def handle(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    if isinstance(error, MoveError):
        return problems.problem(422, error.code, str(error), rule=error.rule)
    return problems.handle(error, context)

"""Turning exceptions into RFC 9457 problem documents, each with a stable `code`."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from splendor_site.core.errors import Refusal, TooMany

CODES = {400: "invalid", 401: "unauthenticated", 403: "forbidden", 404: "not_found"}


def problem(status: int, code: str, detail: str, **extra: object) -> JsonResponse:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": int(status)}
    body |= {"code": code, "detail": detail, **extra}
    return JsonResponse(body, status=status, content_type="application/problem+json")


def not_found() -> JsonResponse:
    return problem(404, "not_found", _("Not found, or hidden from you."))


def handle(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    """Return the problem document for an exception, or None if it is a server error."""
    match error:
        case TooMany():
            return _after(problem(error.status, error.code, str(error)), error.retry_after)
        case Refusal():
            return problem(error.status, error.code, str(error))
        case Http404():
            return not_found()
        case PermissionDenied():
            return problem(403, "forbidden", _("You do not have permission to do this."))
        case RequestDataTooBig():
            return problem(413, "too_large", _("The body is over 1 MB."))
        case exceptions.ValidationError():
            errors = [{"field": path, "detail": text} for path, text in _flatten(error.detail)]
            summary = " ".join(": ".join(filter(None, each.values())) for each in errors[:5])
            return problem(400, "invalid", summary, errors=errors)
        case exceptions.APIException():
            return _from_framework(error)
    return None


def _from_framework(error: exceptions.APIException) -> JsonResponse:
    code = CODES.get(error.status_code, error.default_code)
    response = problem(error.status_code, code, str(error.detail))
    if challenge := getattr(error, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    return _after(response, getattr(error, "wait", None))


def _after(response: JsonResponse, seconds: int | None) -> JsonResponse:
    if seconds:
        response["Retry-After"] = seconds
    return response


def _flatten(detail: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield each message in DRF's nested errors, with the dotted path of its field."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            step = "" if key == "non_field_errors" else str(key)
            yield from _flatten(inner, ".".join(filter(None, [path, step])))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, path)
    else:
        yield path, str(detail)

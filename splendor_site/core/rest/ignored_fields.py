"""The `Ignored-Fields` response header, which lists unknown fields in a request's body.

They are not refused, since that would break existing clients.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any
from urllib.parse import quote

from django.http import HttpResponseBase
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.serializers import DictField, Field, Serializer

HEADER = "Ignored-Fields"
MOST, LONGEST = 20, 60

Known = Mapping[str, Any]  # Maps a field's name to its nested `Known`, or to None.


def add_header(
    response: HttpResponseBase, request: Request, serializer: type[Serializer[Any]] | None
) -> HttpResponseBase:
    """Add the header to the response if the body has fields that the serializer lacks."""
    with suppress(APIException):  # A route that takes no body accepts a malformed one.
        names = dict.fromkeys(_unknown(request.data, _known(serializer), ""))
        if listed := [quote(name[:LONGEST], errors="replace") for name in islice(names, MOST)]:
            response[HEADER] = ", ".join(listed)
    return response


def _unknown(data: object, known: Known | None, path: str) -> Iterator[str]:
    if known is not None and isinstance(data, list):
        for each in data:
            yield from _unknown(each, known, path)
    elif known is not None and isinstance(data, Mapping):
        for name in data:
            if name in known:
                yield from _unknown(data[name], known[name], f"{path}{name}.")
            else:
                yield f"{path}{name}"


@cache
def _known(serializer: type[Serializer[Any]] | None) -> Known:
    return (_within(serializer()) or {}) if serializer else {}


def _within(field: Field[Any, Any, Any, Any]) -> Known | None:
    if isinstance(field, Serializer):
        return {name: _within(each) for name, each in field.fields.items() if not each.read_only}
    inner = getattr(field, "holds", None) or getattr(field, "child", None)
    return _within(inner) if inner and not isinstance(field, DictField) else None

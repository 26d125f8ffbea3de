"""Naming the fields of a body that no route reads. Refusing them would break old clients."""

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

Known = Mapping[str, Any]  # By name, the same for a field that holds objects, or else None.


def name_them(
    response: HttpResponseBase, request: Request, shape: type[Serializer[Any]] | None
) -> HttpResponseBase:
    with suppress(APIException):  # A route without a body has never minded what it was sent.
        names = dict.fromkeys(_unknown(request.data, _known(shape), ""))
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
def _known(shape: type[Serializer[Any]] | None) -> Known:
    return (_within(shape()) or {}) if shape else {}


def _within(field: Field[Any, Any, Any, Any]) -> Known | None:
    if isinstance(field, Serializer):
        return {name: _within(each) for name, each in field.fields.items() if not each.read_only}
    inner = getattr(field, "holds", None) or getattr(field, "child", None)
    return _within(inner) if inner and not isinstance(field, DictField) else None

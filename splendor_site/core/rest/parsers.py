"""The JSON parser, which limits a body's size and depth."""

import io
from collections.abc import Mapping
from http import HTTPStatus
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import JSONParser

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32


class TooLarge(APIException):
    status_code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


class BoundedJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_BYTES + 1)
        if len(body) > MAX_BYTES:
            raise TooLarge(_("The body is over 1 MB."))
        too_deep = ParseError(_("The body is nested more than 32 deep."))
        try:
            # JSON is UTF-8 whatever the header claims, so the client's charset is left out.
            data = super().parse(io.BytesIO(body))
        except RecursionError:
            raise too_deep from None
        if _is_deeper(data, MAX_DEPTH):
            raise too_deep
        return data


def _is_deeper(data: object, limit: int) -> bool:
    if not isinstance(data, dict | list):
        return False
    children = data.values() if isinstance(data, dict) else data
    return limit == 0 or any(_is_deeper(child, limit - 1) for child in children)

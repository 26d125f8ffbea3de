"""Cleaning what people type as an address, a name or a time zone."""

import unicodedata
import zoneinfo
from functools import cache

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

MAX_ADDRESS = 254
MAX_NAME = 80
# Embeddings, overrides and isolates, which would reorder the text around a name.
DIRECTION_CONTROLS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def clean_address(text: str) -> str:
    """The address in the form that identifies a person: trimmed and in lower case."""
    address = text.strip().lower()
    wrong = ValidationError(_("%(text)r is not a mail address.") % {"text": text[:80]}, "invalid")
    # Quoted names, IP literals and encoded words are legal, but mail software misreads them.
    if len(address) > MAX_ADDRESS or any(odd in address for odd in ('"', "[", "=?")):
        raise wrong
    try:
        validate_email(address)
        address.rpartition("@")[2].encode("idna")
    except (ValidationError, UnicodeError):
        raise wrong from None
    return address


def one_line(text: str) -> str:
    """The text with single spaces, and without control characters."""
    kept = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in {"Cc", "Cs"} and char not in DIRECTION_CONTROLS
    )
    return "".join(kept).strip()


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})

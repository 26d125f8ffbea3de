"""A tag that renders and caches fragments that many emails share, such as a card."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from splendor_site.mail.outbox.compose import render

register = template.Library()

MOST_KEPT = 8_000


@register.simple_tag
def piece(name: str, **values: Hashable) -> SafeString:
    """Render a fragment like `include … only`, and cache it.

    It sees only the values in its cache key, so it cannot leak another player's secrets.
    """
    return _rendered(name, get_language(), **values)


@lru_cache(MOST_KEPT)
def _rendered(name: str, _language: str, /, **values: Hashable) -> SafeString:
    return mark_safe(render(f"mail/pieces/{name}", values))  # noqa: S308

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.presenting import words

register = template.Library()

register.filter(words.clock_rules)
register.filter(words.duration)
register.filter(words.when)


@register.filter
def isolated(name: object) -> SafeString:
    """A user's text in a sentence, which it cannot reorder by being right-to-left."""
    return format_html("<bdi>{}</bdi>", str(name))


@register.filter
def names(people: Iterable[object]) -> SafeString:
    return mark_safe(words.listed([isolated(person) for person in people]))  # noqa: S308


@register.filter
def moment(at: datetime) -> SafeString:
    """A time that the browser rewrites in its own zone, unless the user has chosen one."""
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), words.when(at))

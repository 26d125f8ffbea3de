"""The times at which the whole site was down, or its mail was held. Dates move with them."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Heartbeat, Pause
from splendor_site.core.timekeeping import Span, union
from splendor_site.mail.outbox import holds
from splendor_site.mail.outbox.models import Hold

STEP = timedelta(minutes=1)  # While a hold lasts, dates follow it this often.


def since(start: datetime, now: datetime) -> list[Span]:
    """Also the outage that no sweep has noticed yet."""
    outages = Pause.objects.filter(game=None, terms=None, ended_at__gt=start)
    spans = [
        *map(Span._make, outages.values_list("began_at", "ended_at")),
        *holds.spans(start, now),
    ]
    return union([*spans, *filter(None, [Heartbeat.outage(now)])], Span(start, now))


def outdating(name: str, now: datetime) -> Q:
    """For the rows that have followed only up to the time in this field, and so are behind."""
    outages = Pause.objects.filter(game=None, terms=None, ended_at__gt=OuterRef(name))
    lifted = Hold.objects.filter(ended_at__gt=OuterRef(name))
    lasting = Q(Exists(Hold.objects.filter(ended_at=None)), **{f"{name}__lt": now - STEP})
    return Q(Exists(outages)) | Q(Exists(lifted)) | lasting


def move(rows: QuerySet[Any], name: str, lost: list[Span]) -> None:
    """Put off each date by the spans that began before it."""
    for span in lost:
        rows.filter(**{f"{name}__gt": span.start}).update(**{name: F(name) + span.length})

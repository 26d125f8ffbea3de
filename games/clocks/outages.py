"""Find the periods when the site was down or its email was held, and postpone dates by them."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Heartbeat, Pause
from splendor_site.core.timekeeping import Span, union
from splendor_site.mail.outbox import holds
from splendor_site.mail.outbox.models import Hold

STEP = timedelta(minutes=1)  # While email is held, dates are postponed this often.


def since(start: datetime, now: datetime) -> list[Span]:
    """Return the outages and email holds since `start`, including an outage not yet stored."""
    outages = Pause.objects.filter(game=None, terms=None, ended_at__gt=start)
    spans = [
        *map(Span._make, outages.values_list("began_at", "ended_at")),
        *holds.spans(start, now),
    ]
    return union([*spans, *filter(None, [Heartbeat.outage(now)])], Span(start, now))


def outdating(name: str, now: datetime) -> Q:
    """Return a filter for rows whose dates must be postponed for an outage or an email hold.

    The field `name` holds the time up to which a row's dates have already been adjusted.
    """
    outages = Pause.objects.filter(game=None, terms=None, ended_at__gt=OuterRef(name))
    lifted = Hold.objects.filter(ended_at__gt=OuterRef(name))
    lasting = Q(Exists(Hold.objects.filter(ended_at=None)), **{f"{name}__lt": now - STEP})
    return Q(Exists(outages)) | Q(Exists(lifted)) | lasting


def move(rows: QuerySet[Any], name: str, lost: list[Span]) -> None:
    """Postpone the field `name` by the length of each span that began before its date."""
    for span in lost:
        rows.filter(**{f"{name}__gt": span.start}).update(**{name: F(name) + span.length})

"""The heartbeat by which outages are detected."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from splendor_site.core.timekeeping import Span


class Heartbeat(models.Model):
    """The one row that says when the deadline sweep last ran."""

    LONGEST_GAP = timedelta(seconds=10)
    LONGEST_SKEW = timedelta(minutes=1)  # Between workers. More means the clock was set back.

    at = models.DateTimeField()
    dates_as_of = models.DateTimeField(
        default=timezone.now, help_text="Invitations are postponed for the outages before it."
    )

    def __str__(self) -> str:
        return self.at.isoformat()

    @classmethod
    def last(cls) -> datetime | None:
        return cls.objects.filter(pk=1).values_list("at", flat=True).first()

    @classmethod
    def outage(cls, now: datetime) -> Span | None:
        """Return the period since the last heartbeat, if it is long enough to be an outage."""
        last = cls.last()
        return Span(last, now) if last and now - last > cls.LONGEST_GAP else None

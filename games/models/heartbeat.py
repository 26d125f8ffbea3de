from datetime import datetime, timedelta

from django.db import models

from games.timekeeping import Span


class Heartbeat(models.Model):
    """The one row that says when the deadline sweep last ran."""

    LONGEST_GAP = timedelta(seconds=10)

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()

    @classmethod
    def last(cls) -> datetime | None:
        return cls.objects.filter(pk=1).values_list("at", flat=True).first()

    @classmethod
    def outage(cls, now: datetime) -> Span | None:
        last = cls.last()
        return Span(last, now) if last and now - last > cls.LONGEST_GAP else None

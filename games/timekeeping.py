"""Clocks that stand still now and then. Pure.

All arithmetic is in UTC, because Python adds to a local time as if no clock ever changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo
from heapq import merge
from itertools import count
from typing import NamedTuple

NO_TIME = timedelta()
SATURDAY = 5


class Span(NamedTuple):
    start: datetime
    end: datetime


class Clock(NamedTuple):
    """It runs from `start`, except in its pauses and in the weekends of `quiet_in`."""

    start: datetime
    pauses: Iterable[Span] = ()
    quiet_in: tzinfo | None = None

    def shows(self, running: timedelta) -> datetime:
        """When it will have run for so long."""
        at = self.start.astimezone(UTC)
        for pause in self._stops():
            if pause.start - at >= running:
                break
            running -= max(pause.start - at, NO_TIME)
            at = max(at, pause.end)
        return at + running

    def run_by(self, now: datetime) -> timedelta:
        at, running = self.start.astimezone(UTC), NO_TIME
        for pause in self._stops():
            if pause.start >= now:
                break
            running += max(pause.start - at, NO_TIME)
            at = max(at, pause.end)
        return running + max(now - at, NO_TIME)

    def _stops(self) -> Iterator[Span]:
        pauses = sorted(
            Span(start.astimezone(UTC), end.astimezone(UTC)) for start, end in self.pauses
        )
        return merge(pauses, _weekends(self.start, self.quiet_in) if self.quiet_in else ())


def within_allowance(holidays: Iterable[Span], since: datetime, days: int) -> list[Span]:
    """What counts of the holidays after `since`: so many days of those begun in each year."""
    left, counted = defaultdict[int, timedelta](lambda: timedelta(days=days)), []
    for holiday in sorted(holidays):
        start = max(holiday.start, since).astimezone(UTC)
        if (length := min(holiday.end - start, left[start.year])) > NO_TIME:
            left[start.year] -= length
            counted.append(Span(start, start + length))
    return counted


def _weekends(since: datetime, zone: tzinfo) -> Iterator[Span]:
    today = since.astimezone(zone).date()
    for weeks in count():
        saturday = today + timedelta(days=SATURDAY - today.weekday(), weeks=weeks)
        days = saturday, saturday + timedelta(days=2)
        yield Span(*(datetime.combine(day, time(), zone).astimezone(UTC) for day in days))

"""Arithmetic on time spans, and on clocks that can be paused.

It is all done in UTC, because Python's arithmetic on local times ignores daylight saving changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo
from heapq import merge
from itertools import chain, count
from typing import NamedTuple

NO_TIME = timedelta()
SATURDAY = 5


class Span(NamedTuple):
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def has(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


class Clock(NamedTuple):
    """A clock that runs from `start`, except in its pauses and in weekends in zone `quiet_in`."""

    start: datetime
    pauses: Iterable[Span] = ()
    quiet_in: tzinfo | None = None

    def shows(self, running: timedelta) -> datetime:
        """Return the moment at which the clock will have run for this long."""
        at = self.start.astimezone(UTC)
        for pause in self._stops():
            if pause.start - at >= running:
                break
            running -= max(pause.start - at, NO_TIME)
            at = max(at, pause.end)
        return at + running

    def run_by(self, now: datetime) -> timedelta:
        """Return how long the clock has run by this moment."""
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
        return merge(pauses, weekends(self.start, self.quiet_in) if self.quiet_in else ())


def union(spans: Iterable[Span], within: Span) -> list[Span]:
    """Return the spans clipped to `within`, sorted, and joined where they overlap or touch."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        cut = Span(max(start, within.start), min(end, within.end))
        if joined and cut.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, cut.end))
        elif cut.start < cut.end:
            joined.append(cut)
    return joined


def gaps(spans: Iterable[Span], within: Span) -> list[Span]:
    """Return the parts of `within` that none of the spans covers."""
    edges = [within.start, *chain(*union(spans, within)), within.end]
    return [Span(*gap) for gap in zip(edges[::2], edges[1::2], strict=True) if gap[0] < gap[1]]


def within_allowance(
    holidays: Iterable[Span], since: datetime, days: int, zone: tzinfo = UTC
) -> list[Span]:
    """Return the parts of holidays after `since` that fit in `days` days a calendar year."""
    left, counted = defaultdict[int, timedelta](lambda: timedelta(days=days)), []
    for holiday in sorted(holidays):
        start = max(holiday.start, since).astimezone(UTC)
        while start < holiday.end:
            year = start.astimezone(zone).year
            end = min(holiday.end, datetime(year + 1, 1, 1, tzinfo=zone).astimezone(UTC))
            if (length := min(end - start, left[year])) > NO_TIME:
                left[year] -= length
                counted.append(Span(start, start + length))
            start = end
    return union(counted, Span(since, counted[-1].end)) if counted else []


def weekends(since: datetime, zone: tzinfo) -> Iterator[Span]:
    """Yield weekends for ever, starting with that of the week of `since`."""
    today = since.astimezone(zone).date()
    for weeks in count():
        saturday = today + timedelta(days=SATURDAY - today.weekday(), weeks=weeks)
        days = saturday, saturday + timedelta(days=2)
        yield Span(*(datetime.combine(day, time(), zone).astimezone(UTC) for day in days))

"""Counting the time that lies outside some stretches."""

from datetime import UTC, datetime, time
from itertools import pairwise

from tests.simulation.club.ledger import Stretch
from tests.simulation.club.times import DAY, NO_TIME


def running(start, end, rests):
    edges = {at for rest in rests for at in (rest.start, rest.end) if start < at < end}
    pieces = pairwise(sorted({start, *edges, max(start, end)}))
    free = (b - a for a, b in pieces if not any(rest.start <= a < rest.end for rest in rests))
    return sum(free, NO_TIME)


def local(day, zone, hour=0):
    return datetime.combine(day, time(hour), zone).astimezone(UTC)


def days(start, end, zone):
    day = start.astimezone(zone).date()
    while local(day, zone) <= end:
        yield day
        day += DAY


def weekends(start, end, zone):
    free = (day for day in days(start, end, zone) if day.isoweekday() > 5)
    return [Stretch(local(day, zone), local(day + DAY, zone)) for day in free]


def covered(holiday, since, allowance, zone):
    """Its first so many days after `since`, in each calendar year."""
    start = max(holiday.start, since)
    new_year = local(start.astimezone(zone).date().replace(month=12, day=31) + DAY, zone)
    parts = [(start, min(holiday.end, new_year)), (new_year, holiday.end)]
    return [Stretch(a, min(b, a + allowance * DAY)) for a, b in parts if a < b]

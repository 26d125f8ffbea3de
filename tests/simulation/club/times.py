"""Simulated time, which jumps from one event to the next."""

import heapq
import math
from datetime import UTC, datetime, timedelta
from itertools import count

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
NO_TIME = timedelta()
NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def some_time(dice, shortest, longest):
    """Minutes are as likely as hours, and hours as days."""
    bounds = (math.log(each.total_seconds()) for each in (shortest, longest))
    return round(math.exp(dice.uniform(*bounds))) * SECOND


class Agenda:
    def __init__(self, traveller, start):
        self._traveller, self._events, self._order = traveller, [], count()
        self.now = start
        self.move_to(start)

    def move_to(self, moment):
        self.now = max(self.now, moment)
        self._traveller.move_to(self.now, tick=False)

    def at(self, moment, event, *args):
        heapq.heappush(self._events, (moment.astimezone(UTC), next(self._order), event, args))

    def after(self, delay, event, *args):
        self.at(self.now + delay, event, *args)

    @property
    def next_at(self):
        return self._events[0][0] if self._events else NEVER

    def run_next(self):
        _, _, event, args = heapq.heappop(self._events)
        event(*args)

"""Keep within MAIL_PER_DAY, which providers count over the last 24 hours."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from splendor_site.mail.outbox.models import Message, Priority, Share, Tally

# Email of each priority is sent only while less than this percentage of the cap is used.
PERCENT = {
    Priority.RECEIPT: 70,
    Priority.BULK: 80,
    Priority.TURN: 90,
    Priority.AWAITED: 95,
    Priority.SIGN_IN: 100,
}
# For each share: the percentage of the cap that it may use, and its minimum number of emails.
SHARES = {Share.VISITOR: (10, 1), Share.SIGN_IN: (20, 5), Share.INVITED: (25, 10)}
# From the first percentage of the cap, `Share.PACED` leaves evenly, so as not to pass the second.
PACED_FROM, PACED_TO = 60, 85
RUSH_HOURS, RUSH_COUNTS = 6, 1.5  # Email of the last 6 hours counts 1.5 times in a forecast.
MINUTE = timedelta(minutes=1)


class Allowance(NamedTuple):
    """The priorities that may be sent now, and the shares that are used up."""

    priorities: list[Priority]
    spent_shares: list[Share]

    def allows(self, messages: QuerySet[Message]) -> QuerySet[Message]:
        return messages.filter(priority__in=self.priorities).exclude(share__in=self.spent_shares)


class Usage(NamedTuple):
    sent: int  # In the last 24 hours.
    cap: int


class Outlook(NamedTuple):
    fill: float  # The fraction of the cap that is used. It is overstated after a burst.
    an_hour: float  # The steady rate of turn emails that never reaches the cap.


class _Cache(threading.local):
    past: dict[datetime, list[Tally]] | None = None  # By the minute in which it was read.


_cache = _Cache()


@contextmanager
def cached_counts() -> Iterator[None]:
    """Cache the counts of past minutes in this thread, and read them again once a minute."""
    _cache.past = {}
    try:
        yield
    finally:
        _cache.past = None


def allowance() -> Allowance:
    """Return what may be sent now."""
    if (cap := settings.MAIL_PER_DAY) is None:
        return Allowance(list(Priority), [])
    today = _today()
    used = _used(today)
    spent = [
        each for each, (part, few) in SHARES.items() if used[each] >= max(cap * part // 100, few)
    ]
    if used.total() >= cap * PACED_FROM // 100:
        paced = _since(1, [each for each in today if each.share == Share.PACED])
        if paced >= max(_steady_rate(today, cap * PACED_TO // 100), 1):
            spent.append(Share.PACED)
    return Allowance([each for each in PERCENT if used.total() < _limit(cap, each)], spent)


def count(message: Message) -> None:
    """Count a sent email towards the cap."""
    minute = _this_minute()
    tally = Tally.objects.filter(minute=minute, share=message.share)
    if not tally.update(count=F("count") + 1):
        Tally.objects.get_or_create(minute=minute, share=message.share)
        tally.update(count=F("count") + 1)


def usage() -> Usage | None:
    cap = settings.MAIL_PER_DAY
    return None if cap is None else Usage(_used(_today()).total(), cap)


def would_exceed(mails_a_day: int) -> bool:
    """Return whether this many more turn emails a day would exceed their part of the cap."""
    return bool((now := usage()) and now.sent + mails_a_day > turn_limit(now.cap))


def turn_limit(cap: int) -> int:
    """Return the number of emails in a day from which turn emails stop."""
    return _limit(cap, Priority.TURN)


def outlook(coming: int = 0) -> Outlook | None:
    """Return a forecast of how full the cap is, or None if there is no cap.

    `coming` emails are queued for the next hours, and count as if they had just been sent.
    """
    if (cap := settings.MAIL_PER_DAY) is None:
        return None
    today = _today()
    used = max(_used(today).total() + coming, RUSH_COUNTS * (_since(RUSH_HOURS, today) + coming))
    return Outlook(used / max(cap, 1), _steady_rate(today, turn_limit(cap)))


def holds_turn_mail() -> bool:
    """Return whether the cap is keeping turn emails back."""
    return Priority.TURN not in allowance().priorities


def _limit(cap: int, priority: Priority) -> int:
    return max(cap * PERCENT[priority] // 100, 1)


def _steady_rate(today: list[Tally], limit: int) -> float:
    """Return the emails an hour that never reach the limit.

    An email stops counting after 24 hours, so each coming hour has its own budget.
    """
    return max(min((limit - _since(24 - hours, today)) / hours for hours in range(2, 25, 2)), 0)


def _since(hours: int, tallies: list[Tally]) -> int:
    start = timezone.now() - timedelta(hours=hours)
    return sum(each.count for each in tallies if each.minute > start)


def _used(tallies: list[Tally]) -> Counter[str]:
    used = Counter[str]()
    for tally in tallies:
        used[tally.share] += tally.count
    return used


def _today() -> list[Tally]:
    minute, past = _this_minute(), _cache.past
    open_from = minute - MINUTE  # Another worker may still be counting in the last one.
    if past and minute in past:
        return past[minute] + _tallies_since(open_from)
    tallies = _tallies_since(minute - timedelta(days=1))
    if past is not None:
        _cache.past = {minute: [each for each in tallies if each.minute < open_from]}
    return tallies


def _tallies_since(minute: datetime) -> list[Tally]:
    return list(Tally.objects.filter(minute__gte=minute))


def _this_minute() -> datetime:
    """Return the end of the current minute, which is the key of its `Tally`."""
    return timezone.now().replace(second=0, microsecond=0) + MINUTE

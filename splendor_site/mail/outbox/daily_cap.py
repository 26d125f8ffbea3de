"""Staying under MAIL_PER_DAY, which providers count over the last 24 hours."""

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

# How much of the cap may be used up before mail of each priority stops leaving.
PERCENT = {
    Priority.RECEIPT: 70,
    Priority.BULK: 80,
    Priority.TURN: 90,
    Priority.AWAITED: 95,
    Priority.SIGN_IN: 100,
}
# How much of it each share may use, and how many mails however small the cap is.
SHARES = {Share.VISITOR: (10, 1), Share.SIGN_IN: (20, 5), Share.INVITED: (25, 10)}
RUSH_HOURS, RUSH_COUNTS = 6, 1.5
MINUTE = timedelta(minutes=1)


class Ration(NamedTuple):
    priorities: list[Priority]
    spent_shares: list[Share]

    def allows(self, messages: QuerySet[Message]) -> QuerySet[Message]:
        return messages.filter(priority__in=self.priorities).exclude(share__in=self.spent_shares)


class Usage(NamedTuple):
    sent: int  # In the last 24 hours.
    cap: int


class Outlook(NamedTuple):
    fill: float  # Of the cap. More than is used, while it is being used up fast.
    an_hour: float  # How much turn mail can leave at an even rate, without ever running out.


class _Memory(threading.local):
    past: dict[datetime, list[Tally]] | None = None  # By the minute in which it was read.


_memory = _Memory()


@contextmanager
def remembering() -> Iterator[None]:
    """For a run of mail. Minutes that are over cannot change, so they are read once a minute."""
    _memory.past = {}
    try:
        yield
    finally:
        _memory.past = None


def ration() -> Ration:
    """What may leave now."""
    if (cap := settings.MAIL_PER_DAY) is None:
        return Ration(list(Priority), [])
    used = _used()
    return Ration(
        [each for each in PERCENT if used.total() < _limit(cap, each)],
        [each for each, (part, few) in SHARES.items() if used[each] >= max(cap * part // 100, few)],
    )


def count(message: Message) -> None:
    minute = _this_minute()
    tally = Tally.objects.filter(minute=minute, share=message.share)
    if not tally.update(count=F("count") + 1):
        Tally.objects.get_or_create(minute=minute, share=message.share)
        tally.update(count=F("count") + 1)


def usage() -> Usage | None:
    cap = settings.MAIL_PER_DAY
    return None if cap is None else Usage(_used().total(), cap)


def would_pass(mails_a_day: int) -> bool:
    """Whether so much more turn mail would not fit beside that of the last 24 hours."""
    return bool((now := usage()) and now.sent + mails_a_day > _limit(now.cap, Priority.TURN))


def outlook() -> Outlook | None:
    if (cap := settings.MAIL_PER_DAY) is None:
        return None
    now = timezone.now()
    ages = [(now - tally.minute, tally.count) for tally in _today()]
    total = sum(count for _age, count in ages)

    def since(hours: int) -> int:
        return sum(count for age, count in ages if age < timedelta(hours=hours))

    # A mail frees its place when it is a day old, so each coming hour has its own budget.
    limit = _limit(cap, Priority.TURN)
    an_hour = min((limit - since(24 - hours)) / hours for hours in range(2, 25, 2))
    return Outlook(max(total, RUSH_COUNTS * since(RUSH_HOURS)) / max(cap, 1), max(an_hour, 0))


def holds_turn_mail() -> bool:
    return Priority.TURN not in ration().priorities


def _limit(cap: int, priority: Priority) -> int:
    return max(cap * PERCENT[priority] // 100, 1)


def _used() -> Counter[str]:
    used = Counter[str]()
    for tally in _today():
        used[tally.share] += tally.count
    return used


def _today() -> list[Tally]:
    minute, past = _this_minute(), _memory.past
    open_from = minute - MINUTE  # Another worker may still be counting in the last one.
    if past and minute in past:
        return past[minute] + _tallies_since(open_from)
    tallies = _tallies_since(minute - timedelta(days=1))
    if past is not None:
        _memory.past = {minute: [each for each in tallies if each.minute < open_from]}
    return tallies


def _tallies_since(minute: datetime) -> list[Tally]:
    return list(Tally.objects.filter(minute__gte=minute))


def _this_minute() -> datetime:
    return timezone.now().replace(second=0, microsecond=0) + MINUTE

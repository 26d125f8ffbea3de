"""Spread the first emails of many new games over hours, so that they do not use up MAIL_PER_DAY.

These emails count as due at once, so their clocks wait until they are sent.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games.notifications.mail_kinds import GameMail
from splendor_site.mail.outbox import daily_cap
from splendor_site.mail.outbox.models import Message, MessageQuerySet

AT_ONCE_PERCENT = 5  # Of the daily cap: so many players are told at once.
FEWEST_AT_ONCE = 4
SHARE_OF_THE_RATE = 0.5  # The rest is for the turns that follow, and for other games.


def slots(players: Collection[int]) -> dict[int, datetime]:
    """Return when to email those of these players who are not emailed at once, by account id."""
    if (cap := settings.MAIL_PER_DAY) is None:
        return {}
    at_once = max(cap * AT_ONCE_PERCENT // 100, FEWEST_AT_ONCE)
    if len(players) <= at_once:
        return {}
    gap = timedelta(days=1) / (daily_cap.turn_limit(cap) * SHARE_OF_THE_RATE)
    # A large round starts its games in batches, which share one schedule.
    taken = dict(waiting().values_list("reader").annotate(Max("due_at")))
    new = [player for player in players if player not in taken][0 if taken else at_once :]
    last = max(taken.values(), default=timezone.now())
    return taken | {player: last + gap * place for place, player in enumerate(new, 1)}


def waiting() -> MessageQuerySet:
    """Return the first emails whose slot has not come yet."""
    return Message.objects.owed().filter(kind=GameMail.TURN, attempts=0, due_at__gt=timezone.now())

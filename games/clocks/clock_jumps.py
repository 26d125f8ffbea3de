"""Recovering from a system clock that jumped ahead and has been put right.

The jump was stored as an outage, which moved every deadline and date. That outage now ends in the
future. It is trimmed, and what it moved is moved back. Players keep the time that the jump lasted.
"""

import logging
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.models import (
    Bookmark,
    EngineFault,
    Game,
    Heartbeat,
    KeptMail,
    Pause,
    Review,
    Seat,
    Terms,
)
from games.signals import clock_corrected
from splendor_site.accounts.models import Invitation
from splendor_site.mail.outbox.models import Hold, Message, Recipient, Tally

logger = logging.getLogger(__name__)


def correct(last_beat: datetime, now: datetime) -> bool:
    """Undo a jump, if there was one. Return True if so, and the caller then reviews all clocks."""
    if (false_end := _end_of_false_outage(now)) is None:
        return False
    logger.warning("The system clock had jumped ahead to %s. Dates are moved back.", false_end)
    false_now = max(last_beat, false_end)
    with transaction.atomic():
        clock_corrected.send(Heartbeat, now=now)  # First, since leagues are locked before games.
        _correct_games(false_end, false_now, now)
        _correct_invitations(now)
        _correct_mail(false_end, false_now, now)
        Pause.objects.filter(began_at__gte=now).delete()
        cap(Pause.objects.all(), now, "ended_at")
    return True


def cap(rows: QuerySet[Any], now: datetime, *names: str) -> None:
    """Set each of these fields to `now` where it is later."""
    for name in names:
        rows.filter(**{f"{name}__gt": now}).update(**{name: now})


def move_back(rows: QuerySet[Any], name: str, false_now: datetime, now: datetime) -> None:
    """Move each date after `false_now` back by the size of the jump."""
    rows.filter(**{f"{name}__gt": false_now}).update(**{name: F(name) - (false_now - now)})


def _end_of_false_outage(now: datetime) -> datetime | None:
    """Return the end of an outage that a clock jump caused, or None if there is none.

    An outage is false if `now` is inside it, or before it by less than its length. One that lies
    further ahead was real, and it is the present time that is wrong.
    """
    ahead = Pause.objects.filter(game=None, terms=None, ended_at__gt=now + Heartbeat.LONGEST_SKEW)
    spans = ahead.values_list("began_at", "ended_at")
    return min((end for start, end in spans if start - now < end - start), default=None)


def _correct_games(false_end: datetime, false_now: datetime, now: datetime) -> None:
    live = Game.objects.filter(ended_at=None)
    # A stored deadline is a lower bound for the next one, so it must not stay late.
    moved_back = {name: F(name) - (false_now - now) for name in ("deadline", "turn_due")}
    live.filter(deadline__gt=false_end).update(**moved_back)
    cap(live, now, "alarm_at", "clock_started_at", "clock_opened_at", "clock_delayed_at")
    cap(Game.objects.all(), now, "created_at", "started_at", "ended_at")
    cap(Terms.objects.all(), now, "created_at", "paused_at")
    cap(Seat.objects.all(), now, "in_view_until")
    cap(Review.objects.all(), now, "due_at")
    cap(EngineFault.objects.all(), now, "failing_since", "retry_at")


def _correct_invitations(now: datetime) -> None:
    if followed := Heartbeat.objects.filter(dates_as_of__gt=now).first():
        unanswered = Invitation.objects.filter(state=Invitation.State.OPEN)
        move_back(unanswered, "expires_at", followed.dates_as_of, now)
        cap(Heartbeat.objects.all(), now, "dates_as_of")


def _correct_mail(false_end: datetime, false_now: datetime, now: datetime) -> None:
    messages, ahead = Message.objects.all(), false_now - now
    times = {name: F(name) - ahead for name in ("created_at", "owed_at", "due_at", "news_at")}
    messages.filter(created_at__gte=false_end).update(**times)
    cap(Message.objects.owed().filter(due_at__gte=false_end), now, "due_at", "news_at")
    cap(messages, now, "settled_at", "failing_since", "worded_since", "blamed_at", "delayed_at")
    cap(Hold.objects.all(), now, "began_at", "renewed_at", "retry_at", "ended_at")
    cap(Recipient.objects.all(), now, "bounced_at")
    cap(Bookmark.objects.all(), now, "heard_until", "failing_since", "retry_at")
    cap(KeptMail.objects.all(), now, "arrived_at", "due_at")
    Tally.objects.filter(minute__gte=false_end).delete()

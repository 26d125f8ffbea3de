"""Combine a player's turn emails into one, and space them out, as MAIL_PER_DAY is used up.

A combined email counts as due from its first turn, so those clocks pause until it is sent.
"""

from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from games import selectors
from games.models import Game, LogEntry, Seat, Via
from games.notifications import first_turns
from games.notifications.mail_kinds import GameMail
from splendor_site.accounts.models import User
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.mail.outbox import daily_cap, queue
from splendor_site.mail.outbox.models import Fault, Message, MessageQuerySet, Priority, Share

MERGED_FROM = 0.5  # The share of the daily cap from which turn emails are combined.
SPACED_FROM, SPACED_FULLY = 0.6, 0.85
LONGEST_WAIT = timedelta(hours=12)
ONE_SITTING = timedelta(minutes=3)  # The player may reach the other games by "Next game" meanwhile.


def absorbs(player: User) -> bool:
    """Return whether a combined email replaces this turn's email, and queue one if needed."""
    if (outlook := _outlook()) is None:
        return False
    if _queued_combined(player).exists():
        return True
    if outlook.fill < MERGED_FROM:
        return False
    at = _next_slot(player, outlook)
    if at <= timezone.now() and _turn_mail(player).owed().count() < 2:
        return False
    ids = {"user": player.pk}
    queue.enqueue_many(
        GameMail.MERGED,
        Priority.TURN,
        [(player.pk, ids)],
        share=Share.PACED,
        held_until={player.pk: at},
    )
    return True


def is_needed(player: User) -> bool:
    """Return whether any turn that was merged into a combined email is still unplayed."""
    being_left = Q(state=Message.State.PENDING, attempts__gt=0)  # A worker may be merging it.
    left = (
        _turn_mail(player).filter(Q(fault=Fault.MERGED) | being_left).values_list("ids", flat=True)
    )
    waiting = set(player.seats.filter(index=F("game__to_move")).values_list("pk", "game__turn"))
    return any((ids["seat"], ids["turn"]) in waiting for ids in left)


def needs_every_mail() -> bool:
    """Return whether the daily cap is so tight that it only covers the minimum of turn emails."""
    outlook = _outlook()
    return bool(outlook and outlook.fill >= MERGED_FROM and _even_spacing(outlook) >= LONGEST_WAIT)


def note_move(seat: Seat, via: Via) -> None:
    """Bring the player's combined email forward, since a move shows they read the last email."""
    if settings.MAIL_PER_DAY is not None and seat.player and via in Via.chosen():
        wait = ONE_SITTING if via == Via.PAGE else NO_TIME
        transaction.on_commit(partial(_bring_forward, seat.player, wait), robust=True)


def _outlook() -> daily_cap.Outlook | None:
    """Return the forecast for the cap, counting the first emails that are being spread."""
    if settings.MAIL_PER_DAY is None:
        return None
    return daily_cap.outlook(coming=first_turns.waiting().count())


def _bring_forward(player: User, wait: timedelta) -> None:
    held = _queued_combined(player).filter(due_at__gt=timezone.now())
    if held.exists() and (outlook := _outlook()):
        at = max(_next_slot(player, outlook, has_read=True), timezone.now() + wait)
        held.filter(due_at__gt=at).update(due_at=at)


def _next_slot(player: User, outlook: daily_cap.Outlook, *, has_read: bool = False) -> datetime:
    """Return the earliest time at which the player may get their next turn email."""
    now = timezone.now()
    lately = Message.objects.through().filter(settled_at__gt=now - LONGEST_WAIT)
    own = lately.filter(recipient=player.email, kind__in=[GameMail.TURN, GameMail.MERGED])
    last: datetime | None = own.aggregate(at=Max("settled_at"))["at"]
    if last is None:
        return now
    if not has_read and _last_email_suffices(player, last):
        return last + LONGEST_WAIT
    return max(last + _spacing(outlook), now)


def _last_email_suffices(player: User, mailed_at: datetime) -> bool:
    """Return whether the player moves on the website and has not yet acted on the last email.

    That email's link will lead them through all their waiting games, so the next email can wait.
    """
    seated = Q(game__seats__player=player, seat=F("game__seats__index"), game__ended_at=None)
    moves = LogEntry.objects.filter(seated, via__in=Via.chosen()).order_by("-pk")
    if (latest := moves.first()) is None or latest.via != Via.PAGE or latest.at > mailed_at:
        return False
    return selectors.turns_of(player).filter(clock_started_at__lte=mailed_at).exists()


def _spacing(outlook: daily_cap.Outlook) -> timedelta:
    if (even := _even_spacing(outlook)) >= LONGEST_WAIT:
        return LONGEST_WAIT
    return even * min(max((outlook.fill - SPACED_FROM) / (SPACED_FULLY - SPACED_FROM), 0), 1)


def _even_spacing(outlook: daily_cap.Outlook) -> timedelta:
    """Return the gap between one player's emails at which the budget covers all active players."""
    playing = Seat.objects.filter(game__status=Game.Status.ACTIVE).exclude(player=None)
    return timedelta(hours=playing.values("player").distinct().count() / max(outlook.an_hour, 0.01))


def _queued_combined(player: User) -> QuerySet[Message]:
    """Return the player's queued combined emails. One being rendered may miss the latest turn."""
    merged = Message.objects.pending().filter(kind=GameMail.MERGED, attempts=0)
    return merged.filter(topic=queue.topic(user=player.pk))


def _turn_mail(player: User) -> MessageQuerySet:
    seats = player.seats.filter(index=F("game__to_move")).values_list("pk", flat=True)
    return Message.objects.filter(
        kind=GameMail.TURN, topic__in=[queue.topic(seat=pk) for pk in seats]
    )

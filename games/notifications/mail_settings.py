"""Apply a player's email settings: every turn, a daily digest, reminders only, or none."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import selectors
from games.clocks import services as clocks
from games.models import Game
from games.notifications.mail_kinds import GameMail
from splendor_site.accounts.models import User
from splendor_site.accounts.services import people
from splendor_site.mail.outbox import queue, recipients
from splendor_site.mail.outbox.models import Message, Priority

NONE = "none"
DIGEST_AT = time(8)
TIME_TO_ANSWER = timedelta(hours=8)  # A digest must leave a player this long to move.


def turn_mail_of(user: User) -> str:
    return NONE if recipients.known(user.email).stopped_at else user.turn_mail


@transaction.atomic
def choose(user: User, turn_mail: str, **switches: bool) -> None:
    people.change(user, **switches)
    if turn_mail == turn_mail_of(user):
        return
    if turn_mail == NONE:
        stop(str(user.email))
    else:
        people.change(user, turn_mail=turn_mail)
        # After a bounce they may have missed reminders too, so email the turns regardless.
        has_missed_mail = bool(recipients.known(user.email).bounced_at)
        recipients.resume(str(user.email))
        _queue_turn_emails(user, selectors.turns_of(user), asked=has_missed_mail)


def stop(email: str) -> None:
    """Stop all email to this address at its owner's request. Their clocks keep running."""
    recipients.stop(email)
    _review_clocks_of(email)


def pause(email: str, reason: str) -> None:
    """Mark an address as bouncing because staff say so, and update its owner's clocks."""
    recipients.mark_bounced(email, reason)
    _review_clocks_of(email)


@transaction.atomic
def resume(user: User) -> None:
    """Resume email to this player, starting with the turns that are waiting."""
    recipients.resume(str(user.email))
    mail_waiting_turns(user)


def mail_waiting_turns(user: User) -> None:
    """Queue an email for each waiting turn now, whatever their settings, replacing unsent ones."""
    _queue_turn_emails(user, selectors.turns_of(user), asked=True)


def follow_zone(user: User) -> None:
    """Update the player's clocks and reschedule their digest after a change of time zone."""
    clocks.update_many(waiting := selectors.turns_of(user))
    if (promised := _queued_digests(user).filter(owed_at__gt=timezone.now())).exists():
        queue.reschedule(promised, at := _next_digest(user))
        _queue_turn_emails(user, waiting.filter(deadline__lt=at + TIME_TO_ANSWER), asked=True)


def suits_digest(user: User, game: Game) -> bool:
    """Return whether the player takes a digest and the next one leaves enough time to move."""
    is_in_time = not game.deadline or game.deadline - _next_digest(user) >= TIME_TO_ANSWER
    return user.turn_mail == User.TurnMail.DIGEST and is_in_time


def leave_to_digest(user: User, game: Game) -> bool:
    """Queue the next digest in place of a turn email. Return False if that would be too late."""
    if not suits_digest(user, game):
        return False
    first = _next_digest(user, after=game.clock_started_at)
    if first <= timezone.now() and not _has_digest_since(user, first):
        return False  # The turn email was delayed past the digest that should have covered it.
    queue_digest(user)
    return True


def queue_digest(user: User) -> None:
    if not _queued_digests(user).exists():
        at = _next_digest(user)
        queue.enqueue_many(GameMail.DIGEST, Priority.TURN, [(user.pk, {"user": user.pk})], at=at)


def owed_digests(user: User) -> QuerySet[Message]:
    return Message.objects.owed().filter(kind=GameMail.DIGEST, topic=queue.topic(user=user.pk))


def _queue_turn_emails(user: User, games: QuerySet[Game], *, asked: bool) -> None:
    seats = dict(user.seats.filter(game__in=games).values_list("pk", "game__turn"))
    topics = [queue.topic(seat=seat) for seat in seats]
    kinds = [GameMail.TURN, GameMail.REMINDER] if asked else [GameMail.TURN]
    queue.withdraw(Message.objects.filter(topic__in=topics, kind__in=kinds))
    flag = {"asked": 1} if asked else {}
    each = ((user.pk, {"seat": seat, "turn": turn, **flag}) for seat, turn in seats.items())
    queue.enqueue_many(GameMail.TURN, Priority.TURN, each)
    clocks.update_many(games)


def _review_clocks_of(email: str) -> None:
    if user := people.owner_of(email):
        clocks.update_many(selectors.turns_of(user))


def _queued_digests(user: User) -> QuerySet[Message]:
    digests = Message.objects.pending().filter(kind=GameMail.DIGEST, attempts=0)
    return digests.filter(topic=queue.topic(user=user.pk))


def _has_digest_since(user: User, morning: datetime) -> bool:
    sent = Message.objects.filter(state=Message.State.SENT, settled_at__gte=morning)
    own = sent.filter(kind=GameMail.DIGEST, topic=queue.topic(user=user.pk))
    return own.exists() or owed_digests(user).exists()


def _next_digest(user: User, after: datetime | None = None) -> datetime:
    local = (after or timezone.now()).astimezone(user.zone)
    day = local.date()
    if local.time() >= DIGEST_AT:
        day += timedelta(days=1)
    return datetime.combine(day, DIGEST_AT, user.zone)

"""How much mail a player gets."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from games import selectors
from games.accounts.models import User
from games.accounts.services import people
from games.outbox import recipients
from games.outbox.models import Message, Priority
from games.outbox.queue import enqueue_many, topic

NONE = "none"
DIGEST_AT = time(8)
TIME_TO_ANSWER = timedelta(hours=8)  # A digest must leave a player this long to move.


def turn_mail_of(user: User) -> str:
    return NONE if user.email and recipients.of(user.email).stopped_at else user.turn_mail


@transaction.atomic
def choose(user: User, turn_mail: str, **switches: bool) -> None:
    people.change(user, **switches)
    if turn_mail == NONE:
        recipients.stop(str(user.email))
    elif turn_mail != turn_mail_of(user):
        people.change(user, turn_mail=turn_mail)
        resume(user)


@transaction.atomic
def resume(user: User) -> None:
    """Mail this player again, starting with the turns that are waiting."""
    recipients.resume(str(user.email))
    seats = user.seats.filter(game__in=selectors.turns_of(user)).values_list("pk", "game__turn")
    enqueue_many("turn", Priority.TURN, ({"seat": seat, "turn": turn} for seat, turn in seats))


def leave_to_digest(user: User, deadline: datetime | None) -> bool:
    """Promise the next digest in place of a turn's mail, unless the turn would expire first."""
    if deadline and deadline - _next_digest(user) < TIME_TO_ANSWER:
        return False
    promise_digest(user)
    return True


def promise_digest(user: User) -> None:
    promised = Message.objects.filter(kind="digest", topic=topic(user=user.pk), attempts=0)
    if not promised.filter(state=Message.State.PENDING).exists():
        wait = _next_digest(user) - timezone.now()
        enqueue_many("digest", Priority.TURN, [{"user": user.pk}], after=wait)


def _next_digest(user: User) -> datetime:
    local = timezone.now().astimezone(user.zone)
    day = local.date() + timedelta(days=local.time() >= DIGEST_AT)
    return datetime.combine(day, DIGEST_AT, user.zone)

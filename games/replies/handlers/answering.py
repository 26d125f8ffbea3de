"""Save a reply and queue the email that answers it, unless an auto-reply loop is suspected."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Reply
from games.notifications.mail_kinds import GameMail
from splendor_site.accounts.services import people
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue

REFUSALS_AN_HOUR, REFUSALS_A_DAY, EMPTY_A_DAY = 10, 30, 10
NEWS_A_DAY = 100


def claim(reply: Reply) -> bool:
    """Save a new reply. Return False if another delivery of the same email saved it first."""
    try:
        with transaction.atomic():
            reply.save()
    except IntegrityError:
        if not Reply.objects.filter(key=reply.key).exists():
            raise
        return False
    return True


def answer(reply: Reply, topic: dict[str, int] | None = None) -> None:
    """Save the reply, and queue its answer if it gets one.

    Pass the outbox `topic` when the original email was about neither a game nor an invitation.
    """
    if not _settle(reply):
        return
    if topic:
        enqueue(
            GameMail.READER_ANSWER, Priority.AWAITED, to=_reader_of(reply), **topic, reply=reply.pk
        )
    else:
        about = (
            {"seat": reply.seat_id} if reply.seat_id else {"invitation": reply.invitation_id or 0}
        )
        kind = GameMail.ANSWER if reply.seat_id else GameMail.INVITATION_ANSWER
        enqueue(kind, _priority([reply]), to=_reader_of(reply), **about, reply=reply.pk)


def answer_jointly(whole: Reply, parts: list[Reply]) -> None:
    """Save a reply about several games, and queue one email that answers all its parts."""
    if _settle(whole) and whole.seat and (user := whole.seat.player_id):
        enqueue(
            GameMail.JOINT_ANSWER, _priority([whole, *parts]), to=user, user=user, reply=whole.pk
        )


def _reader_of(reply: Reply) -> int | None:
    """Return the id of the account that the answer is for, if there is one."""
    if reply.seat:
        return reply.seat.player_id
    owner = people.owner_of(reply.answer_to)
    return owner.pk if owner else None


def is_receipt(reply: Reply) -> bool:
    return _priority([reply]) == Priority.RECEIPT


def _settle(reply: Reply) -> bool:
    """Save the reply, and return whether to answer it. A suspected loop gets no answer."""
    if reply.answer_to and not reply.went_through and _is_looping(reply):
        reply.answer_to = ""
    reply.save()
    return bool(reply.answer_to)


def _priority(replies: list[Reply]) -> Priority:
    asked_for = any(
        each.pending or each.shows_board or each.shows_help or not each.went_through
        for each in replies
    )
    return Priority.AWAITED if asked_for else Priority.RECEIPT


def _is_looping(reply: Reply) -> bool:
    """Return whether this address got so many answers that it may be an auto-responder.

    Empty replies do not count towards the limits for other replies, so an auto-responder cannot
    suppress the answer to a move that was refused.
    """
    refused = Reply.objects.filter(answer_to=reply.answer_to, went_through=False, part_of="")
    today = refused.filter(at__gt=timezone.now() - timedelta(days=1))
    this_hour = today.filter(at__gt=timezone.now() - timedelta(hours=1))
    if reply.is_empty:
        is_chatty = today.filter(is_empty=True).count() >= EMPTY_A_DAY
        return is_chatty or this_hour.count() >= REFUSALS_AN_HOUR
    said_before = today.values_list("answer", flat=True)
    if reply.outcome == Reply.Outcome.DONE and reply.answer and reply.answer not in said_before:
        return len(said_before) >= NEWS_A_DAY  # Something changed, so tell the player.
    return (
        this_hour.filter(is_empty=False).count() >= REFUSALS_AN_HOUR
        or today.filter(is_empty=False).count() >= REFUSALS_A_DAY
    )

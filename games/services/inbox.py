"""The one door for incoming mail, whether it came by a pipe, IMAP or a provider's webhook."""

import hashlib
import logging
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import replies, reply_tokens
from games.accounts.models import Invitation
from games.accounts.services import invitations, people
from games.models import Reply
from games.outbox import bounces, recipients
from games.outbox.faults import Fault, blame_report
from games.outbox.models import Priority
from games.outbox.queue import enqueue, fingerprints
from games.refusals import Refusal
from games.reply_tokens import Target
from games.services import seat_replies

logger = logging.getLogger(__name__)

REFUSALS_AN_HOUR = 10
LONGEST_THREAD = 10
QUOTABLE_DIGESTS = 7


def receive(raw: bytes) -> bool:
    """Act on a mail once, however often it is delivered. False if it is not the site's."""
    try:
        letter = replies.parse(raw)
    except replies.Unacceptable as error:
        logger.warning("An incoming mail was refused: %s", error)
        return False
    if letter.bounce:
        return _bounced(letter, letter.bounce)
    if letter.machine:
        return reply_tokens.find(letter.recipients) is not None
    target = reply_tokens.find([*letter.recipients, *reversed(letter.references)])
    if target is None:
        return False
    with transaction.atomic():
        reply, is_new = _store(letter, target, raw)
        if is_new:
            _act(reply, letter, target)
            _answer(reply)
    return True


def _store(letter: replies.Letter, target: Target, raw: bytes) -> tuple[Reply, bool]:
    # Each delivery adds headers of its own, so a mail without an id is known by its body.
    body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")[2]
    identity = letter.message_id.encode() or letter.subject.encode() + body
    thread = [*letter.references, letter.message_id] if letter.message_id else []
    del thread[1 : 1 - LONGEST_THREAD]  # Mail apps need the first and the latest.
    return Reply.objects.get_or_create(
        key=hashlib.sha256(f"{target.token} {letter.sender} ".encode() + identity).hexdigest(),
        defaults={
            "seat": target.seat,
            "invitation": target.invitation,
            "turn": target.turn,
            "subject": letter.subject,
            "references": " ".join(thread),
        },
    )


def _act(reply: Reply, letter: replies.Letter, target: Target) -> None:
    sender = _as_mailed(letter.sender, target)
    if seat := target.seat:
        digests = fingerprints(user=seat.player_id or 0)[:QUOTABLE_DIGESTS]
        reading = replies.read(letter, [*fingerprints(seat=seat.pk), *digests])
        seat_replies.act(reply, sender, reading, target)
    elif (invitation := target.invitation) and _is_invited(sender, invitation):
        reading = replies.read(letter, fingerprints(invitation=invitation.pk))
        reply.answer_to = sender
        reply.answer = [_answer_invitation(invitation, reading.commands)]


def _as_mailed(sender: str, target: Target) -> str:
    """In headers, an international domain is in its ASCII form."""
    mailed = _mailed(target) or ""
    name, _at, domain = mailed.rpartition("@")
    with suppress(UnicodeError):
        if sender == f"{name}@{domain.encode('idna').decode()}":
            return mailed
    return sender


def _is_invited(sender: str, invitation: Invitation) -> bool:
    owner = people.owner_of(invitation.email)
    return sender == invitation.email or (owner is not None and owner == people.owner_of(sender))


def _answer_invitation(invitation: Invitation, commands: frozenset[str]) -> str:
    try:
        match sorted(commands & {"accept", "decline", "stop"}):
            case ["accept"]:
                invitations.respond(invitation, accepts=True)
                return _("You are in. You get a mail when it is your turn.")
            case ["decline"]:
                invitations.respond(invitation, accepts=False)
                return _("You have declined.")
            case ["stop"] | ["decline", "stop"]:
                recipients.stop(invitation.email)
                return _(
                    "You get no more mail from us. In any game you are in, your clock runs on."
                )
    except Refusal as refusal:
        return str(refusal)
    return _('Nothing was done. Reply with either "accept" or "decline" on a line of its own.')


def _answer(reply: Reply) -> None:
    if reply.answer_to and not reply.went_through:
        lately = Reply.objects.filter(at__gt=timezone.now() - timedelta(hours=1))
        if lately.filter(answer_to=reply.answer_to, went_through=False).count() >= REFUSALS_AN_HOUR:
            reply.answer_to = ""  # Perhaps a machine is answering our answers.
    reply.save()
    if reply.answer_to:
        asked_for = reply.pending or reply.shows_board or reply.shows_help or not reply.went_through
        about = (
            {"seat": reply.seat_id} if reply.seat_id else {"invitation": reply.invitation_id or 0}
        )
        kind = "answer" if reply.seat_id else "invitation_answer"
        enqueue(kind, Priority.AWAITED if asked_for else Priority.RECEIPT, **about, reply=reply.pk)


def _bounced(letter: replies.Letter, bounce: replies.Bounce) -> bool:
    message, target = bounces.original(bounce.original_ids), reply_tokens.find(letter.recipients)
    if bounce.action == "failed":  # After "delayed", their server is still trying.
        fault = blame_report(bounce.status, bounce.diagnostic)
        reason = bounce.diagnostic or bounce.status
        if message:
            bounces.report(message, fault, reason)
        elif fault is Fault.ADDRESS and bounce.recipient and bounce.recipient == _mailed(target):
            recipients.mark_bounced(bounce.recipient, reason)
    return bool(message or target)


def _mailed(target: Target | None) -> str | None:
    """The only address that this token was sent to."""
    if target and target.seat and target.seat.player:
        return target.seat.player.email
    return target.invitation.email if target and target.invitation else None

"""Describe in words what happened to an outgoing email or an incoming reply."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Reply
from games.presenting import words
from splendor_site.accounts.models import User
from splendor_site.mail.outbox import daily_cap, holds
from splendor_site.mail.outbox.failures import RECIPIENT_FAULTS
from splendor_site.mail.outbox.models import Fault, Message, Recipient
from splendor_site.mail.outbox.queue import LABELS

BY_CHOICE = {"", Fault.IN_DIGEST, Fault.MERGED, Fault.UNWANTED}


class DeliveryStatus(NamedTuple):
    """One email's delivery status, ready to show."""

    what: str
    at: datetime
    outcome: str
    badge: str
    # Show these two only to staff: a server's error may quote an address or part of the email.
    to: str
    said: str


def of(messages: Iterable[Message]) -> list[DeliveryStatus]:
    ration, is_held = daily_cap.allowance(), holds.current() is not None

    def status(message: Message) -> DeliveryStatus:
        what, badge = str(LABELS.get(message.kind, message.kind)), _badge(message)
        outcome = _waiting(message, ration, is_held) if message.is_pending else _settled(message)
        said = message.error if badge else ""
        return DeliveryStatus(what, message.owed_at, outcome, badge, message.recipient, said)

    return [*map(status, messages)]


def standing(user: User | None, recipient: Recipient) -> str:
    """Describe whether this person gets email, and which emails they have chosen."""
    if at := recipient.stopped_at:
        sentence = _("They stopped our mail on {at}. Their clocks run.")
        return format_html(sentence, at=words.moment(at))
    if at := recipient.bounced_at:
        sentence = _("Their address failed on {at}, so mail to it is paused.")
        return format_html(sentence, at=words.moment(at))
    if user is None:
        return _("They have not joined yet, so they get only invitations and sign-in codes.")
    return _("They have chosen: %s.") % user.get_turn_mail_display()


def _badge(message: Message) -> str:
    if message.delayed_at:
        return _("delayed")
    is_bad = message.fault not in BY_CHOICE or message.state == Message.State.FAILED
    return _("did not arrive") if is_bad else ""


def _settled(message: Message) -> str:
    why = _why(message)
    match message.state:
        case Message.State.SENT if message.delayed_at:
            sentence = _(
                "The mail server took it on {at}, but has reported a delay. "
                "It goes on trying, and may not say when it succeeds."
            )
        case Message.State.SENT:
            sentence = _("The mail server took it on {at}, and it has not come back.")
        case Message.State.FAILED:
            sentence = _("{why}. It is not tried again.") if why else _("It was given up.")
        case _ if why:
            sentence = _("Not sent. {why}.")
        case _:
            sentence = _("Not sent: it was out of date by the time it could leave.")
    return format_html(sentence, why=why, at=words.moment(message.settled_at or message.due_at))


def _waiting(message: Message, ration: daily_cap.Allowance, is_held: bool) -> str:
    if message.owed_at > timezone.now():
        return _("It is not due yet.")
    if message.priority not in ration.priorities:
        reason = _("It waits because the site is near its daily cap on mail.")
    elif message.share in ration.spent_shares:
        reason = _("It waits because mail of its sort has used up its share of the daily cap.")
    elif is_held:
        reason = _("It waits because all of the site's mail is being held.")
    elif not message.attempts and message.due_at > timezone.now():
        reason = _("It waits for more turns, or for its slot, to stay within the daily cap.")
    else:
        reason = _("It is tried again.") if message.fault else _("It is waiting to leave.")
    return f"{why}. {reason}" if (why := _why(message)) else reason


def _why(message: Message) -> str:
    why = message.get_fault_display()
    if message.fault in RECIPIENT_FAULTS and not message.blamed_at:
        why = str(Fault.SENDER.label)  # Other recipients get the same error, so it is ours.
    return _("It came back. %s") % why if message.reports and why else why


def of_reply(reply: Reply) -> str:
    """Summarize what was done with a reply. Omit the answer, which can name a hidden card."""
    if reply.outcome == Reply.Outcome.STOPPED:
        return _("It asked us to stop mailing them, which was done.")
    if reply.pending:
        return _("They were asked to confirm it.")
    if reply.is_empty:
        return _("It had no move and no command.")
    if reply.outcome == Reply.Outcome.REFUSED:
        if reply.answer_to:
            return _("What it asked for was refused, and they were told why.")
        return _("What it asked for was refused. It got no answer, being one of many.")
    if reply.outcome or reply.went_through:
        return _("What it asked for was done.")
    if not reply.answer and not (reply.shows_board or reply.shows_help):
        return _("It came from an address that is not theirs, and was ignored.")
    return _("It was answered.")

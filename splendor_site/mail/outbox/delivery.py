"""Sending what is due. Delivery is at least once: a row is settled only after its mail has left."""

import logging
import smtplib
import threading
import time
from contextlib import suppress
from datetime import timedelta
from functools import cache

from django.core.exceptions import ObjectDoesNotExist
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import DateTimeField, F, QuerySet
from django.utils import timezone

from splendor_site.core.statements import Select, Slot, update
from splendor_site.mail.oauth.grants import OAuthError
from splendor_site.mail.outbox import daily_cap, envelope, failures, holds, recipients
from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.models import Fault, Hold, Message, Priority
from splendor_site.mail.outbox.queue import RENDERERS, subject_exists
from splendor_site.mail.outbox.send_errors import Failure, said_by

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=50)
LOOKS = 10

_draining = threading.Lock()


def deliver_due(linger: float = 0) -> None:
    """Send until nothing is due. One thread drains, so slow mail cannot occupy the others."""
    if not _draining.acquire(blocking=False):
        return
    line = _Line()
    try:
        with daily_cap.remembering():
            is_held = _drain(line, linger) or daily_cap.holds_turn_mail()
        if is_held:
            now = timezone.now()
            Message.objects.owed().filter(news_at__gt=now).update(news_at=now)  # It will be late.
    finally:
        line.close()
        _draining.release()


class _Line:
    """The connection to the mail server, opened once a mail needs it."""

    _backend: BaseEmailBackend | None = None

    def open(self) -> BaseEmailBackend:
        self._backend = self._backend or get_connection()
        self._backend.open()
        return self._backend

    def close(self) -> None:
        backend, self._backend = self._backend, None
        if backend:
            with suppress(Exception):
                backend.close()


def _drain(line: _Line, linger: float) -> Hold | None:
    """Returns the hold that stopped it, if one did."""
    hold, is_busy, is_failing = holds.standing(), False, False
    while not (hold and hold.retry_at > timezone.now()):
        if not (
            message := _claim(probing=bool(hold) or is_failing) or _await_more(linger * is_busy)
        ):
            return None
        has_left = _attempt(message, line)
        is_failing = not has_left and (is_failing or message.failing_since is not None)
        if hold and has_left:
            holds.note_taken(hold)
        if hold or not has_left:
            hold = holds.current()
        is_busy = hold is None
    return hold


def _await_more(seconds: float) -> Message | None:
    for _ in range(LOOKS if seconds else 0):
        time.sleep(seconds / LOOKS)
        if message := _claim(probing=False):
            return message
    return None


def _claim(*, probing: bool) -> Message | None:
    """Lease the most urgent message. If this worker dies, the lease runs out and another sends."""
    while True:
        now, ration = timezone.now(), daily_cap.ration()
        urgent = _most_urgent(tuple(ration.priorities), tuple(ration.spent_shares), probing)
        if (message := urgent.first(now=now)) is None:
            return None
        unclaimed = {"state": message.state, "due_at": message.due_at, "attempts": message.attempts}
        if message.priority not in ration.priorities:  # Other mail waits; a late receipt is no use.
            _settle(message, Message.State.DROPPED, fault=Fault.RATIONED)
            continue
        message.due_at, message.attempts, message.fault = now + LEASE, message.attempts + 1, ""
        if update(message, "due_at", "attempts", "fault", **unclaimed):
            return message


@cache
def _most_urgent(
    priorities: tuple[Priority, ...], spent_shares: tuple[str, ...], probing: bool
) -> Select[Message]:
    # Probe with mail that has not failed, so that bad addresses neither start nor prolong a hold.
    fresh_first = [F("failing_since").desc(nulls_first=True)] * probing
    due = Message.objects.pending().filter(due_at__lte=Slot("now", DateTimeField))
    allowed = due.filter(priority__in=[*priorities, Priority.RECEIPT]).exclude(
        share__in=spent_shares
    )
    return Select(lambda: allowed.order_by(*fresh_first, "priority", "due_at", "pk")[:1])


def _attempt(message: Message, line: _Line) -> bool:
    """True if the mail left."""
    try:
        mail = _write(message)
    except Exception as error:
        logger.exception("Could not write %s", message)
        failures.assign(message, Failure(Fault.UNWRITTEN, said_by(error)))
        return False
    if mail is None:
        return False
    try:
        backend = line.open()
    except Exception as error:  # noqa: BLE001 - whatever it is, no other mail would leave either
        line.close()
        _hold(message, error)
        return False
    try:
        backend.send_messages([mail])
    except Exception as error:  # noqa: BLE001 - the reason need not be recognized
        line.close()
        if isinstance(error, OAuthError):  # The token ran out on the open connection.
            _hold(message, error)
        else:
            failures.assign(message, Failure.of(error, message.recipient))
        return False
    daily_cap.count(message)
    status = getattr(mail, "anymail_status", None)
    provider_id = str(status.message_id or "")[:250] if status else ""
    _settle(message, Message.State.SENT, provider_id=provider_id)
    for callback in mail.on_sent:
        callback()
    return True


def _hold(message: Message, error: Exception) -> None:
    """The site could not connect or log in, which says nothing of this mail."""
    match error:
        case OAuthError():
            kind = Hold.Kind.OAUTH
        case smtplib.SMTPAuthenticationError():
            kind = Hold.Kind.LOGIN
        case _:
            kind = Hold.Kind.DOWN
    holds.place(kind, said_by(error))
    now = timezone.now()
    _row(message).update(due_at=now, news_at=now, fault=Fault.SENDER, error=said_by(error))


def _write(message: Message) -> Mail | None:
    """The mail, ready to leave. If there is none to send, the message is dropped."""
    try:
        mail = RENDERERS[message.kind](**message.ids)
    except ObjectDoesNotExist:
        if subject_exists(message):
            raise
        mail = None  # What it was about has been deleted.
    if not isinstance(mail, Mail):
        _settle(message, Message.State.DROPPED, fault=mail or "")
        return None
    message.recipient, message.fingerprint = mail.to[0], mail.fingerprint
    # Before sending, since a reply or a bounce can overtake the row's settling.
    update(message, "recipient", "fingerprint")
    recipient = recipients.of(message.recipient) if message.priority > Priority.AWAITED else None
    if recipient and recipient.stopped_at:
        _settle(message, Message.State.DROPPED, fault=Fault.STOPPED)
    elif recipient and recipient.bounced_at:
        blamed_at = message.blamed_at or timezone.now()
        _settle(message, Message.State.DROPPED, fault=Fault.PAUSED, blamed_at=blamed_at)
    else:
        envelope.stamp(mail, message, recipient)
        mail.seal()  # So that a fault in it is not taken for the server's.
        return mail
    return None


def _settle(message: Message, state: str, **fields: object) -> None:
    now = timezone.now()
    was_expected = message.attempts <= 1 and message.news_at and message.news_at > now
    news_at = None if was_expected and "blamed_at" not in fields else now
    changes = {"state": state, "settled_at": now, "news_at": news_at, **fields}
    for name, value in changes.items():
        setattr(message, name, value)
    update(message, *changes, reports=message.reports)  # Or its bounce was quicker.


def _row(message: Message) -> QuerySet[Message]:
    return Message.objects.filter(pk=message.pk)

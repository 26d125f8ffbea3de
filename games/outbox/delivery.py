"""Sending what is due. Delivery is at least once: a row is settled only after its mail has left."""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta
from email.utils import formatdate

from anymail.exceptions import AnymailError
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F
from django.utils import timezone

from games.outbox import holds, rationing, recipients
from games.outbox.faults import Fault, blame, is_the_recipients
from games.outbox.letters import Mail, message_id
from games.outbox.models import Message, Priority
from games.outbox.queue import RENDERERS

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=50)
MESSAGE_RETRY = timedelta(seconds=2), timedelta(minutes=30)
GIVE_UP_AFTER = timedelta(days=14)
LOOKS = 3
SENDING_ERRORS = (OSError, AnymailError)

_draining = threading.Lock()


def deliver_due(linger: float = 0) -> None:
    """Send until nothing is due. One thread drains, so slow mail cannot occupy the others."""
    if not _draining.acquire(blocking=False):
        return
    try:
        _drain(linger)
    finally:
        _draining.release()


def _drain(linger: float) -> None:
    hold = holds.current()
    if hold and hold.retry_at > timezone.now():
        return
    try:
        connection = get_connection()
    except ImproperlyConfigured as error:  # A provider's key is missing.
        holds.place(_describe(error))
        return
    busy = False
    try:
        while message := _claim(probing=hold is not None) or (busy and _await_more(linger)):
            busy = hold is None
            if _attempt(message, connection) and hold:
                holds.lift()
                hold = None
    except SENDING_ERRORS as error:
        holds.place(_describe(error))
    finally:
        with suppress(*SENDING_ERRORS):
            connection.close()


def _await_more(seconds: float) -> Message | None:
    for _ in range(LOOKS if seconds else 0):
        time.sleep(seconds / LOOKS)
        if message := _claim(probing=False):
            return message
    return None


def _claim(*, probing: bool) -> Message | None:
    """Lease the most urgent message. If this worker dies, the lease runs out and another sends."""
    # In a hold all mail takes turns, so that an urgent one that is refused cannot prolong it.
    order = ("due_at", "pk") if probing else ("priority", "due_at", "pk")
    while True:
        now, allowed = timezone.now(), rationing.allowed()
        due = Message.objects.filter(state=Message.State.PENDING, due_at__lte=now)
        message = due.filter(priority__in=[*allowed, Priority.RECEIPT]).order_by(*order).first()
        if message is None:
            return None
        if message.priority not in allowed:  # Other mail waits, but a late receipt is no use.
            _settle(message, Message.State.DROPPED)
        elif due.filter(pk=message.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
            return message


def _attempt(message: Message, connection: BaseEmailBackend) -> bool:
    """True if the mail left. Raises if the fault is the server's."""
    try:
        mail = _render(message)
    except Exception as error:
        logger.exception("Could not write %s", message)
        _postpone(message, error)
        return False
    if mail is None:
        _settle(message, Message.State.DROPPED)
        return False
    message.recipient = mail.to[0]
    if mail.fingerprint:  # Kept before sending, since a reply can overtake the row's settling.
        _update(message, fingerprint=mail.fingerprint)
    try:
        connection.open()
        connection.send_messages([mail])
    except SENDING_ERRORS as error:
        _handle_refusal(message, error)
        return False
    if status := getattr(mail, "anymail_status", None):
        message.provider_id = str(status.message_id or "")[:250]
    message.released_at = message.released_at or timezone.now()
    _settle(message, Message.State.SENT)
    return True


def _render(message: Message) -> Mail | None:
    if (mail := RENDERERS[message.kind](**message.ids)) is None:
        return None
    # The token comes back in References, for mailboxes without plus-addressing.
    name = ".".join(filter(None, [message.key.hex, mail.reply_token]))
    headers = {
        "Message-ID": message_id(name),
        "Date": formatdate(timezone.now().timestamp(), usegmt=True),
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if settings.EMAIL_BACKEND.startswith("anymail."):  # Some APIs refuse what they set themselves.
        del headers["Date"]
        if settings.REPLY_TOKENS_IN == "address":
            del headers["Message-ID"]
    if message.priority > Priority.AWAITED:
        recipient = recipients.of(mail.to[0])
        if not recipient.is_reachable:
            return None
        headers["List-Unsubscribe"] = f"<{recipient.unsubscribe_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    mail.extra_headers = headers | mail.extra_headers
    mail.message()  # A header that cannot be encoded is this mail's fault, so find it here.
    return mail


def _handle_refusal(message: Message, error: Exception) -> None:
    if is_the_recipients(error):
        message.released_at = message.released_at or timezone.now()
    match blame(error):
        case Fault.ADDRESS:
            recipients.mark_bounced(message.recipient, _describe(error))
            _settle(message, Message.State.FAILED, error)
        case Fault.PERMANENT:
            _settle(message, Message.State.FAILED, error)
        case Fault.TEMPORARY:
            _postpone(message, error)
        case Fault.SERVER:
            # Briefly set aside, so that one mail which upsets the server cannot block the rest.
            now = timezone.now()
            pause = holds.back_off(now - message.created_at, *holds.RETRY)
            _update(message, due_at=now + pause, error=_describe(error))
            raise error


def _postpone(message: Message, error: Exception) -> None:
    now = timezone.now()
    age = now - message.created_at
    if age > GIVE_UP_AFTER:
        _settle(message, Message.State.FAILED, error)
    else:
        _update(message, due_at=now + holds.back_off(age, *MESSAGE_RETRY), error=_describe(error))


def _settle(message: Message, state: str, error: Exception | None = None) -> None:
    _update(message, state=state, settled_at=timezone.now(), error=_describe(error))


def _update(message: Message, **fields: object) -> None:
    known = {
        "recipient": message.recipient,
        "provider_id": message.provider_id,
        "released_at": message.released_at,
    }
    Message.objects.filter(pk=message.pk).update(**known, **fields)


def _describe(error: Exception | None) -> str:
    return f"{type(error).__name__}: {error}"[:1000].replace("\0", "") if error else ""

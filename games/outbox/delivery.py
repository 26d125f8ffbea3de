"""Sending what is due. Delivery is at least once: a row is settled only after its mail has left."""

import logging
import threading
from contextlib import suppress
from datetime import timedelta
from email.utils import formatdate, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F
from django.utils import timezone

from games.outbox.faults import Fault, blame
from games.outbox.models import Hold, Message
from games.outbox.queue import RENDERERS

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=50)
HOLD_RETRY = timedelta(seconds=1), timedelta(seconds=20)
MESSAGE_RETRY = timedelta(seconds=2), timedelta(minutes=30)
GIVE_UP_AFTER = timedelta(days=14)

_draining = threading.Lock()


def deliver_due() -> None:
    """Send until nothing is due. One thread drains, so slow mail cannot occupy the others."""
    if not _draining.acquire(blocking=False):
        return
    try:
        _drain()
    finally:
        _draining.release()


def current_hold() -> Hold | None:
    return Hold.objects.filter(ended_at=None).first()


def _drain() -> None:
    hold = current_hold()
    if hold and hold.retry_at > timezone.now():
        return
    connection = get_connection()
    try:
        while message := _claim(probing=hold is not None):
            if _attempt(message, connection) and hold:
                Hold.objects.filter(ended_at=None).update(ended_at=timezone.now())
                hold = None
    except OSError as error:
        _hold_queue(hold, error)
    finally:
        with suppress(OSError):
            connection.close()


def _claim(*, probing: bool) -> Message | None:
    """Lease the most urgent message. If this worker dies, the lease runs out and another sends."""
    # In a hold all mail takes turns, so that an urgent one that is refused cannot prolong it.
    order = ("due_at", "pk") if probing else ("priority", "due_at", "pk")
    while True:
        now = timezone.now()
        due = Message.objects.filter(state=Message.State.PENDING, due_at__lte=now)
        message = due.order_by(*order).first()
        if message is None:
            return None
        if due.filter(pk=message.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
            return message


def _attempt(message: Message, connection: BaseEmailBackend) -> bool:
    """True if the mail left. Raises OSError if the fault is the server's."""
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
    try:
        connection.open()
        connection.send_messages([mail])
    except OSError as error:
        _handle_refusal(message, error)
        return False
    _settle(message, Message.State.SENT)
    return True


def _render(message: Message) -> EmailMessage | None:
    mail = RENDERERS[message.kind](**message.ids)
    if mail:
        domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
        mail.extra_headers = {
            "Message-ID": f"<{message.key.hex}@{domain}>",
            "Date": formatdate(timezone.now().timestamp(), usegmt=True),
            "Auto-Submitted": "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
            **mail.extra_headers,
        }
        mail.message()  # A header that cannot be encoded is this mail's fault, so find it here.
    return mail


def _handle_refusal(message: Message, error: OSError) -> None:
    match blame(error):
        case Fault.PERMANENT:
            _settle(message, Message.State.FAILED, error)
        case Fault.TEMPORARY:
            _postpone(message, error)
        case Fault.SERVER:
            # Briefly set aside, so that one mail which upsets the server cannot block the rest.
            now = timezone.now()
            pause = _back_off(now - message.created_at, *HOLD_RETRY)
            _update(message, due_at=now + pause, error=repr(error))
            raise error


def _postpone(message: Message, error: Exception) -> None:
    now = timezone.now()
    age = now - message.created_at
    if age > GIVE_UP_AFTER:
        _settle(message, Message.State.FAILED, error)
    else:
        _update(message, due_at=now + _back_off(age, *MESSAGE_RETRY), error=repr(error))


def _hold_queue(hold: Hold | None, error: OSError) -> None:
    now = timezone.now()
    if hold is None:
        logger.warning("The mail server takes no mail, so mail is held: %r", error)
        hold = Hold(began_at=now)
    hold.retry_at = now + _back_off(now - hold.began_at, *HOLD_RETRY)
    hold.reason = repr(error)
    hold.save()


def _back_off(failing_for: timedelta, shortest: timedelta, longest: timedelta) -> timedelta:
    return min(max(failing_for / 5, shortest), longest)


def _settle(message: Message, state: str, error: Exception | None = None) -> None:
    _update(message, state=state, settled_at=timezone.now(), error=repr(error) if error else "")


def _update(message: Message, **fields: object) -> None:
    Message.objects.filter(pk=message.pk).update(recipient=message.recipient, **fields)

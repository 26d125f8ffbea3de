"""Providers' webhooks, which Anymail has authenticated and put into one form."""

import re
from typing import Any

from anymail.signals import EventType, RejectReason, inbound, tracking
from django.dispatch import receiver

from games.outbox import bounces, recipients
from games.outbox.faults import Fault, blame_reply
from games.outbox.models import Message
from games.services import inbox

SOFT = re.compile(r"soft.?bounce|^transient", re.IGNORECASE)


@receiver(inbound)
def take_reply(event: Any, **_: object) -> None:
    """An error here makes the webhook fail, and the provider try again."""
    if (message := event.message) is None:
        return
    if message.envelope_recipient:
        message["Delivered-To"] = "".join(message.envelope_recipient.split())
    try:
        raw = message.as_bytes()
    except UnicodeError:  # The provider sent it as text, already decoded.
        raw = message.as_string().encode(errors="replace")
    inbox.receive(raw)


@receiver(tracking)
def take_report(event: Any, **_: object) -> None:
    if not event.message_id:
        return
    message = Message.objects.filter(provider_id=event.message_id).first()
    if (message := message or bounces.original([event.message_id])) is None:
        return
    if event.event_type in {EventType.BOUNCED, EventType.REJECTED}:
        reason = str(event.mta_response or event.description or event.reject_reason)
        fault = Fault.TEMPORARY if _is_soft(event) else _fault(event.reject_reason, reason)
        bounces.report(message, fault, reason)
    elif event.event_type in {EventType.COMPLAINED, EventType.UNSUBSCRIBED}:
        recipients.stop(message.recipient)


def _is_soft(event: Any) -> bool:
    """Anymail reports soft and hard bounces alike, so this looks at the provider's own words."""
    own = event.esp_event if isinstance(event.esp_event, dict) else {}
    labels = [event.description, *(own.get(name) for name in ("Type", "type", "event"))]
    return any(SOFT.search(label) for label in labels if isinstance(label, str))


def _fault(rejected_as: str | None, reason: str) -> Fault:
    if rejected_as == RejectReason.TIMED_OUT:
        return Fault.TEMPORARY
    if rejected_as in {RejectReason.BOUNCED, RejectReason.INVALID}:
        return blame_reply(reason)
    return Fault.PERMANENT

"""Receive inbound email and delivery events from providers' webhooks, through Anymail's signals."""

import re
from typing import Any

from anymail.signals import EventType, RejectReason, inbound, tracking
from django.dispatch import receiver

from games.notifications import mail_settings
from games.replies import failed_mail
from splendor_site.mail.outbox import bounces
from splendor_site.mail.outbox.models import Message
from splendor_site.mail.outbox.send_errors import Failure
from splendor_site.mail.parsing import Cause, cause_of, is_sending_limit

HARD = re.compile(r"hard.?bounce|^permanent:", re.IGNORECASE)


@receiver(inbound)
def take_reply(event: Any, **_: object) -> None:
    """Process an inbound email. An exception fails the webhook, so that the provider retries."""
    if (message := event.message) is None:
        return
    if message.envelope_recipient:
        message["Delivered-To"] = "".join(message.envelope_recipient.split())
    # Folding would encode a long id, and with it the token that it may carry.
    unfolded = message.policy.clone(max_line_length=0, refold_source="none")
    try:
        raw = message.as_bytes(policy=unfolded)
    except UnicodeError:  # The provider sent it as text, already decoded.
        raw = message.as_string(policy=unfolded).encode(errors="replace")
    failed_mail.receive(raw)


@receiver(tracking)
def take_report(event: Any, **_: object) -> None:
    if not event.message_id:
        return
    message = Message.objects.filter(provider_id=event.message_id).first()
    if (message := message or bounces.original([event.message_id])) is None:
        return
    if event.event_type in {EventType.BOUNCED, EventType.REJECTED, EventType.FAILED}:
        said = str(event.mta_response or event.description or event.reject_reason)
        key = str(event.event_id or event.timestamp or message.attempts)[:100]
        cause, limit = _cause(event, said), is_sending_limit(said)
        bounces.report(message, Failure.reported(cause, said, message.recipient, limit=limit), key)
    elif event.event_type == EventType.DEFERRED:
        bounces.report_delay(message, str(event.mta_response or event.description or ""))
    elif event.event_type == EventType.DELIVERED:
        bounces.report_arrival(message)
    elif event.event_type in {EventType.COMPLAINED, EventType.UNSUBSCRIBED}:
        mail_settings.stop(message.recipient)


def _cause(event: Any, said: str) -> Cause:
    """Classify a bounce by the receiving server's response, or else by the provider's label."""
    if (cause := cause_of(said)) is not Cause.UNCLEAR:
        return cause
    is_hard = event.reject_reason == RejectReason.INVALID or _has_label(HARD, event)
    return Cause.NO_SUCH_ADDRESS if is_hard else cause


def _has_label(name: re.Pattern[str], event: Any) -> bool:
    """Return whether the provider's own label for the event matches the pattern.

    Anymail does not distinguish soft from hard bounces.
    """
    own = event.esp_event if isinstance(event.esp_event, dict) else {}
    labels = [event.description, *(own.get(key) for key in ("Type", "type", "event"))]
    return any(name.search(label) for label in labels if isinstance(label, str))

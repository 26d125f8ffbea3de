"""Record bounces and delay reports. Anyone can send one, so it must name an email that we sent."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from splendor_site.mail.outbox import failures
from splendor_site.mail.outbox.models import Message
from splendor_site.mail.outbox.queue import topic
from splendor_site.mail.outbox.send_errors import Failure, error_excerpt

KEY = re.compile(r"<([0-9a-f]{32})[.@]")


def original(message_ids: Iterable[str]) -> Message | None:
    """Return the outbox row of the first of these Message-IDs that is ours."""
    keys = [match[1] for each in message_ids if (match := KEY.match(each.lower()))]
    found = {row.key.hex: row for row in Message.objects.filter(key__in=keys[:50])}
    return next((found[key] for key in keys if key in found), None)


def latest_to(email: str, **ids: int) -> Message | None:
    """Return the latest email on a topic to this address, for a bounce without a Message-ID."""
    return Message.objects.filter(topic=topic(**ids), recipient=email).order_by("pk").last()


@transaction.atomic
def report(message: Message, failure: Failure, key: str) -> None:
    """Record a bounce. Ignore it if its `key` is known, or this attempt has already bounced."""
    message = Message.objects.select_for_update().get(pk=message.pk)
    # A pending row with no fault is being sent. Its bounce arrived before it was marked sent.
    is_out = message.state == Message.State.SENT or (message.is_pending and not message.fault)
    if is_out and key not in message.reports:
        message.reports.append(key)
        failures.assign(message, failure, came_back=True)


def report_delay(message: Message, said: str) -> None:
    """Record that a server is still trying to deliver the email. We do not send it again."""
    now = timezone.now()
    out = Message.objects.through().filter(pk=message.pk)
    out.update(delayed_at=now, news_at=now, error=error_excerpt(said))


def report_arrival(message: Message) -> None:
    """Record that a delayed email has arrived. Only a provider's webhook reports this."""
    delayed = Message.objects.filter(pk=message.pk).exclude(delayed_at=None)
    delayed.update(delayed_at=None, news_at=timezone.now())

"""Mail that left, and came back. Anyone can send a bounce, so it must name a mail of ours."""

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
    keys = [match[1] for each in message_ids if (match := KEY.match(each.lower()))]
    found = {row.key.hex: row for row in Message.objects.filter(key__in=keys[:50])}
    return next((found[key] for key in keys if key in found), None)


def latest_to(email: str, **ids: int) -> Message | None:
    """For a bounce that names no mail, but came to a reply address."""
    return Message.objects.filter(topic=topic(**ids), recipient=email).order_by("pk").last()


@transaction.atomic
def report(message: Message, failure: Failure, key: str) -> None:
    """A report counts once, known by its key, and a sending is reported once."""
    message = Message.objects.select_for_update().get(pk=message.pk)
    # With no fault yet, a pending mail is on its way, and its bounce has overtaken its settling.
    is_out = message.state == Message.State.SENT or (message.is_pending and not message.fault)
    if is_out and key not in message.reports:
        message.reports.append(key)
        failures.assign(message, failure, came_back=True)


def report_delay(message: Message, said: str) -> None:
    """A server still has the mail and goes on trying, so it is not sent again."""
    now = timezone.now()
    out = Message.objects.through().filter(pk=message.pk)
    out.update(delayed_at=now, news_at=now, error=error_excerpt(said))


def report_arrival(message: Message) -> None:
    """Only a provider tells of this."""
    delayed = Message.objects.filter(pk=message.pk).exclude(delayed_at=None)
    delayed.update(delayed_at=None, news_at=timezone.now())

"""Mail that left, and came back. Anyone can send a bounce, so it must name a mail of ours."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.outbox import holds, recipients
from games.outbox.faults import Fault
from games.outbox.models import Message

KEY = re.compile(r"<([0-9a-f]{32})[.@]")
RESEND_AFTER = timedelta(minutes=5)
MOST_ATTEMPTS = 6


def original(message_ids: Iterable[str]) -> Message | None:
    keys = [match[1] for each in message_ids if (match := KEY.match(each.lower()))]
    found = {row.key.hex: row for row in Message.objects.filter(key__in=keys[:50])}
    return next((found[key] for key in keys if key in found), None)


@transaction.atomic
def report(message: Message, fault: Fault, reason: str) -> None:
    """A second report of the same sending changes nothing."""
    sent = Message.objects.filter(pk=message.pk, state=Message.State.SENT)
    if fault in {Fault.ADDRESS, Fault.PERMANENT} or message.attempts >= MOST_ATTEMPTS:
        if sent.update(state=Message.State.FAILED, error=reason) and fault is Fault.ADDRESS:
            recipients.mark_bounced(message.recipient, reason)
        return
    due_at = timezone.now() + RESEND_AFTER * 2 ** max(message.attempts - 1, 0)
    resent = sent.update(state=Message.State.PENDING, due_at=due_at, settled_at=None, error=reason)
    if resent and fault is Fault.SERVER:
        holds.place(reason)

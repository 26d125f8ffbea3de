"""Staying under MAIL_PER_DAY, which providers count over the last 24 hours."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.outbox.models import Message, Priority

# How much of the cap may be used up before mail of each priority stops leaving.
PERCENT = {
    Priority.RECEIPT: 70,
    Priority.BULK: 80,
    Priority.TURN: 90,
    Priority.AWAITED: 95,
    Priority.SIGN_IN: 100,
}


def allowed() -> list[Priority]:
    if (cap := settings.MAIL_PER_DAY) is None:
        return list(Priority)
    since = timezone.now() - timedelta(days=1)
    sent = Message.objects.filter(state=Message.State.SENT, settled_at__gt=since).count()
    return [priority for priority, share in PERCENT.items() if sent < max(cap * share // 100, 1)]


def holds_turn_mail() -> bool:
    return Priority.TURN not in allowed()

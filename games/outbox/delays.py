"""How long the site's own side kept a mail from leaving."""

from datetime import datetime, timedelta

from games.outbox.models import Message, Recipient
from games.outbox.queue import topic
from games.timekeeping import Span

USUAL = timedelta(seconds=2)


def hold_up(kind: str, to: str, since: datetime, now: datetime, **ids: int) -> Span | None:
    """Of the first such mail promised since then. A bounce or an opt-out is not our doing."""
    promised = Message.objects.filter(topic=topic(**ids), kind=kind, created_at__gte=since)
    message = promised.only("state", "created_at", "released_at").order_by("pk").first()
    if message is None or (message.released_at or now) - message.created_at <= USUAL:
        return None
    if message.released_at:
        return Span(message.created_at, message.released_at)
    recipient = Recipient.objects.filter(email=to).first() or Recipient()
    is_held = message.state == Message.State.PENDING and recipient.is_reachable
    return Span(message.created_at, now) if is_held else None

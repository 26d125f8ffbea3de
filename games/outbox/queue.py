"""What the rest of the site uses of the outbox: promising a mail, and saying how to write it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import TypeVar

from django.utils import timezone

from games.outbox.letters import Mail
from games.outbox.models import Message, Priority
from games.wake import wake

Renderer = Callable[..., Mail | None]
R = TypeVar("R", bound=Renderer)

RENDERERS: dict[str, Renderer] = {}


def renders(kind: str) -> Callable[[R], R]:
    """Register the function that turns a message's ids into its mail, or None if it is stale."""

    def register(renderer: R) -> R:
        RENDERERS[kind] = renderer
        return renderer

    return register


def enqueue(kind: str, priority: Priority, **ids: int | str) -> None:
    """Promise a mail. Call it in the transaction that makes the mail true."""
    enqueue_many(kind, priority, [ids])


def enqueue_many(
    kind: str,
    priority: Priority,
    each: Iterable[Mapping[str, object]],
    *,
    after: timedelta = timedelta(),
) -> None:
    due_at = timezone.now() + after
    rows = [
        Message(kind=kind, priority=priority, ids=ids, topic=topic(**ids), due_at=due_at)
        for ids in each
    ]
    if Message.objects.bulk_create(rows) and not after:
        wake("outbox.deliver")


def topic(**ids: object) -> str:
    """What a message is about, which is its first id."""
    return next((f"{name}:{value}" for name, value in ids.items()), "")


def fingerprints(**ids: int | str) -> list[str]:
    """Of the latest mail on a topic, also if it left but is not yet marked so."""
    written = Message.objects.filter(topic=topic(**ids)).exclude(fingerprint="").order_by("-pk")
    return list(written.values_list("fingerprint", flat=True)[:40])

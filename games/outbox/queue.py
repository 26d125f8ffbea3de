"""What the rest of the site uses of the outbox: promising a mail, and saying how to write it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from django.core.mail import EmailMessage

from games.outbox.models import Message, Priority
from games.wake import wake

Renderer = Callable[..., EmailMessage | None]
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


def enqueue_many(kind: str, priority: Priority, each: Iterable[Mapping[str, int | str]]) -> None:
    if Message.objects.bulk_create(Message(kind=kind, priority=priority, ids=ids) for ids in each):
        wake("outbox.deliver")

"""What games need from push notifications, as one interface.

`games` may not import `splendor_site.channels`. So `channels.push.hooks` implements `PushHooks`,
and that app registers it at startup.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from games.models import Seat


class PushHooks(Protocol):
    def enqueue_turns(self, seats: Sequence[Seat], at: datetime) -> set[Seat]:
        """Queue a push of each seat's turn, to be sent at `at`, if its player has a device.

        Return the seats that have a working device. Their email can wait for the push.
        """

    def revoke_seat_links(self, seats: Sequence[Seat]) -> None:
        """Remove the devices that were added with the links of these seats."""

    def revoke_player_link(self, player_id: int | None) -> None:
        """Remove the devices that were added with this player's link to all their games."""


_push: PushHooks


def register(hooks: PushHooks) -> None:
    global _push  # noqa: PLW0603
    _push = hooks


def push() -> PushHooks:
    """Return the registered implementation."""
    return _push

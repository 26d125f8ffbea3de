"""The row lock that makes changes to a game happen one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game
from games.play import loading


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """Open a transaction and yield the game with its row locked. This guards its seats and log."""
    with transaction.atomic():
        yield loading.locked(game_id)

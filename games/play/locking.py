from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game
from games.play import loading


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """A transaction in which nobody else can change this game, its seats or its log."""
    with transaction.atomic():
        yield loading.locked(game_id)

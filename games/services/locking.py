from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import selectors
from games.models import Game


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """A transaction in which nobody else can change this game, its seats or its log.

    The seats are read after the lock is won, so they are current too.
    """
    with transaction.atomic():
        yield selectors.games().select_for_update(of=["self"], no_key=True).get(pk=game_id)

"""The sweep. It can run late, twice or in two workers at once, and each deadline fires once."""

import logging
from datetime import timedelta

from django.utils import timezone

from games import bots, rules, selectors
from games.models import Game, Seat, Terms, Via
from games.outbox.models import Priority
from games.outbox.queue import enqueue
from games.services import lobby, turns
from games.services.locking import locked

logger = logging.getLogger(__name__)

RETRY_AFTER_CRASH = timedelta(minutes=1)


def sweep() -> None:
    due = Game.objects.filter(alarm_at__lte=timezone.now())
    for game_id in list(due.order_by("alarm_at").values_list("pk", flat=True)):
        try:
            _ring(game_id)
        except Exception:
            logger.exception("Could not enforce the deadline of game %s", game_id)
            due.filter(pk=game_id).update(alarm_at=timezone.now() + RETRY_AFTER_CRASH)


def _ring(game_id: int) -> None:
    with locked(game_id) as game:
        # A move or another sweep may have come first while we waited for the lock.
        if game.alarm_at is None or game.alarm_at > timezone.now():
            return
        if game.to_move is None:
            lobby.expire(game)
        else:
            _time_out(game, game.seat_at(game.to_move))


def _time_out(game: Game, seat: Seat) -> None:
    if game.terms.on_timeout == Terms.OnTimeout.AUTOPLAY:
        move = bots.easy(selectors.sight(game, seat).view)
        turns.play(seat, game.turn, rules.write_move(move), Via.TIMEOUT)
    elif turns.leave(seat, Via.TIMEOUT).game.is_active:  # Otherwise the result tells them.
        enqueue("timed_out", Priority.TURN, seat=seat.pk)

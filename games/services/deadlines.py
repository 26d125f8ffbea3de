"""The sweep. It can run late, twice or in two workers at once, and each alarm rings once."""

import logging
import random
import threading
from datetime import datetime, timedelta

from django.utils import timezone

from games import bots, rules, selectors
from games.models import Game, Seat, Terms, Via
from games.outbox.models import Priority
from games.outbox.queue import enqueue
from games.services import clocks, lobby, pauses, turns
from games.services.locking import locked

logger = logging.getLogger(__name__)

RETRY_AFTER_CRASH = timedelta(minutes=1)
OLDEST, AT_A_TIME = 1000, 50
WHILE_PAUSED = timedelta(hours=6)

_sweeping = threading.Lock()


def keep_time() -> None:
    """Every second. The heartbeat goes on while another thread works through a long list."""
    now = pauses.beat()
    if _sweeping.acquire(blocking=False):
        try:
            sweep(now)
        finally:
            _sweeping.release()


def sweep(now: datetime | None = None) -> None:
    """Ring the alarms that were due at that moment. Each ring moves its alarm past it."""
    now = now or timezone.now()
    due = Game.objects.filter(alarm_at__lte=now)
    while oldest := list(due.order_by("alarm_at").values_list("pk", flat=True)[:OLDEST]):
        # A random few, so that several workers seldom wait for the same game.
        for game_id in random.sample(oldest, min(len(oldest), AT_A_TIME)):
            try:
                _ring(game_id, now)
            except Exception:
                logger.exception("Could not enforce the deadline of game %s", game_id)
                due.filter(pk=game_id).update(alarm_at=timezone.now() + RETRY_AFTER_CRASH)


def _ring(game_id: int, now: datetime) -> None:
    with locked(game_id) as game:
        # A move or another sweep may have come first while we waited for the lock.
        if game.alarm_at is None or game.alarm_at > now:
            return
        if game.to_move is None or game.deadline is None:
            lobby.expire(game)
        elif game.terms.paused_at:
            Game.objects.filter(pk=game_id).update(alarm_at=now + WHILE_PAUSED)
        else:
            _check_clock(game, game.seat_at(game.to_move), game.deadline, now)


def _check_clock(game: Game, seat: Seat, promised: datetime, now: datetime) -> None:
    clocks.refresh(game, now)
    deadline = max(game.deadline or promised, promised)  # One that was shown is never cut short.
    if deadline <= now:
        _time_out(game, seat)
        return
    warned = game.warnings
    while game.warnings < clocks.LAST_CALLED and game.alarm_at and game.alarm_at <= now:
        game.warnings += 1
        clocks.refresh(game, now)
    if game.warnings > warned and seat.player_id:  # Of two that are due, only the later one.
        enqueue("reminder", Priority.TURN, seat=seat.pk, turn=game.turn, warning=game.warnings)
    game.deadline = deadline
    if game.alarm_at and game.alarm_at <= now:
        game.alarm_at = deadline
    game.save(update_fields=clocks.FIELDS)


def _time_out(game: Game, seat: Seat) -> None:
    forfeits = seat.forfeits_next
    if game.terms.on_timeout == Terms.OnTimeout.AUTOPLAY:
        move = bots.easy(selectors.sight(game, seat).view)
        seat = turns.play(seat, game.turn, rules.write_move(move), Via.TIMEOUT).seat
    if forfeits and seat.game.is_active:
        turns.leave(seat.game, seat, Via.TIMEOUT)
        if seat.game.is_active:  # Otherwise the result tells them.
            enqueue("timed_out", Priority.TURN, seat=seat.pk)

"""A game's steps: a turn opens, an entry is logged, the game ends.

Every caller holds the game's lock, so the log, position, deadline, event and mail commit together.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain

from django.db import transaction
from django.utils import timezone

from games import rules
from games.models import Event, Game, LogEntry, Seat, Via
from games.outbox.models import Priority
from games.outbox.queue import enqueue, enqueue_many
from games.services import clocks
from games.services.events import announce, event
from games.signals import game_ended

CHANGING = ["status", "stored_position", "sequence", "turn", "to_move", "deadline", "alarm_at"]


def begin(game: Game) -> None:
    game.status = Game.Status.ACTIVE
    game.started_at = timezone.now()
    _open_turn(game, 0, game.started_at)
    game.save(update_fields=[*CHANGING, "started_at"])
    announce("game.started", game, turn=game.turn, to_move=game.to_move)


def begin_many(tables: Sequence[tuple[Game, list[Seat]]]) -> None:
    """Save and begin new games. Nobody else knows of them yet, so they need no lock."""
    now = timezone.now()
    for game, seats in tables:
        game.status, game.started_at, game.to_move = Game.Status.ACTIVE, now, 0
        clocks.start(game, seats[0], now)
    Game.objects.bulk_create(game for game, _ in tables)
    Seat.objects.bulk_create(seat for _, seats in tables for seat in seats)
    started = {"turn": 1, "to_move": 0}
    Event.objects.bulk_create(event("game.started", game, **started) for game, _ in tables)
    enqueue_many("turn", Priority.TURN, ({"seat": seats[0].pk, "turn": 1} for _, seats in tables))


def append(game: Game, seat: Seat | None, entry: rules.Entry, via: Via) -> LogEntry:
    """Log an entry, which is in canonical form, and carry out all that follows from it."""
    now = timezone.now()
    before = game.position()
    after = rules.apply(before, entry)
    logged = LogEntry.objects.create(
        game=game,
        sequence=game.sequence + 1,
        turn=before.turn,
        seat=seat.index if seat else None,
        move=rules.write_entry(entry),
        effects=rules.effects(before, entry).to_json() if isinstance(entry, rules.Move) else None,
        revealed=_refill(before, after),
        via=via,
        at=now,
    )
    game.stored_position, game.sequence, game.turn = after.to_json(), logged.sequence, after.turn
    announce("game.moved", game, sequence=logged.sequence, turn=after.turn, to_move=after.to_move)
    if after.to_move is None:
        end(game, Game.Status.FINISHED)
        return logged
    if after.turn != before.turn:
        clocks.stop(game, now)
        _open_turn(game, after.to_move, now)
    game.save(update_fields=CHANGING)
    return logged


def end(game: Game, status: Game.Status, *, reason: str = "") -> None:
    """The one way out of a game, whether it was played to its end or never began."""
    game.ended_at = timezone.now()
    clocks.stop(game, game.ended_at)
    game.status, game.to_move = status, None
    game.save(update_fields=[*CHANGING, "ended_at"])
    announce(f"game.{status}", game)
    seats = [seat.pk for seat in game.seats.all() if seat.player_id]
    if game.is_finished:
        enqueue_many("result", Priority.TURN, ({"seat": seat} for seat in seats))
    else:
        enqueue_many("cancelled", Priority.BULK, ({"seat": seat, "why": reason} for seat in seats))
    # Robust, so that a fault in a tournament cannot make a played move look failed.
    transaction.on_commit(lambda: game_ended.send_robust(Game, game_id=game.pk))


def _open_turn(game: Game, index: int, now: datetime) -> None:
    seat = game.seat_at(index)
    game.to_move = index
    clocks.start(game, seat, now)
    enqueue("turn", Priority.TURN, seat=seat.pk, turn=game.turn)


def _refill(before: rules.Position, after: rules.Position) -> int | None:
    slots = zip(chain(*before.market), chain(*after.market), strict=True)
    return next((new.id for old, new in slots if new and new != old), None)

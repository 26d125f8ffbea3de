"""Each seat has a clock, and the game's deadline is that of the seat on turn.

The caller holds the game's lock and saves the game.
"""

from datetime import datetime, timedelta

from games.models import Game, Seat


def start(game: Game, seat: Seat, now: datetime) -> None:
    allowed = timedelta(seconds=game.terms.turn_seconds + seat.reserve_seconds)
    game.deadline = game.alarm_at = now + allowed


def stop(game: Game, now: datetime) -> None:
    """Stop the running clock. Time beyond the turn's own comes out of the seat's reserve."""
    if game.to_move is not None and game.deadline:
        seat = game.seat_at(game.to_move)
        unused = max(0, int((game.deadline - now).total_seconds()))
        if unused < seat.reserve_seconds:
            seat.reserve_seconds = unused
            seat.save(update_fields=["reserve_seconds"])
    game.deadline = game.alarm_at = None

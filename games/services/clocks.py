"""The clock of the seat on turn, from which the game's deadline and alarm follow.

The caller holds the game's lock and saves the game.
"""

from datetime import datetime, timedelta

from games.accounts.models import User
from games.models import Game, Heartbeat, Seat
from games.outbox import delays
from games.timekeeping import NO_TIME, Clock, Span

FIELDS = ["deadline", "alarm_at", "clock_started_at", "clock_turn", "clock_extra", "warnings"]
REMINDED, LAST_CALLED = 1, 2
LONGEST_LAST_CALL = timedelta(hours=12)


def start(game: Game, seat: Seat, now: datetime) -> None:
    game.clock_started_at, game.clock_turn = now, timedelta(seconds=game.terms.turn_seconds)
    game.clock_extra, game.warnings = NO_TIME, 0
    _set(game, seat, _clock(game, seat, []))


def refresh(game: Game, now: datetime) -> None:
    """Work out the deadline again, with every pause that is known by now."""
    seat = game.seat_at(game.to_move or 0)
    _set(game, seat, _clock(game, seat, _hold_ups(game, seat, now)))


def stop(game: Game, now: datetime) -> None:
    """Time beyond the turn's own comes out of the seat's reserve."""
    if game.to_move is not None and game.clock_started_at:
        seat, own = game.seat_at(game.to_move), game.clock_turn + game.clock_extra
        if seat.reserve_seconds and now - game.clock_started_at > own:
            unswept = Heartbeat.outage(now)  # Not yet given back, if the sweep is still down.
            pauses = [*_hold_ups(game, seat, now), *([unswept] if unswept else [])]
            drawn = max(_clock(game, seat, pauses).run_by(now) - own, NO_TIME)
            seat.reserve_seconds = max(seat.reserve_seconds - int(drawn.total_seconds()), 0)
            seat.save(update_fields=["reserve_seconds"])
    game.deadline = game.alarm_at = game.clock_started_at = None


def _set(game: Game, seat: Seat, clock: Clock) -> None:
    reserve = timedelta(seconds=seat.reserve_seconds)
    whole = game.clock_turn + game.clock_extra + reserve
    marks = [whole - reserve - game.clock_turn / 4, whole, whole]
    if seat.forfeits_next:
        marks[REMINDED] -= min((game.clock_turn + reserve) / 10, LONGEST_LAST_CALL)
    game.deadline = clock.shows(whole)
    game.alarm_at = None if seat.bot else clock.shows(marks[game.warnings])


def _clock(game: Game, seat: Seat, pauses: list[Span]) -> Clock:
    started, player = game.clock_started_at or game.created_at, seat.player
    if player is None:
        return Clock(started, pauses)
    quiet_in = player.zone if game.terms.quiet_weekends else None
    return Clock(started, [*pauses, *game.terms.holidays_of(player)], quiet_in)


def _hold_ups(game: Game, seat: Seat, now: datetime) -> list[Span]:
    pauses = [Span(game.terms.paused_at, now)] if game.terms.paused_at else []
    player = seat.player
    if player and player.email and game.clock_started_at:
        wants_it = player.turn_mail != User.TurnMail.REMINDERS
        held = delays.hold_up("turn", player.email, game.clock_started_at, now, seat=seat.pk)
        pauses += [held] if held and wants_it else []
    return pauses

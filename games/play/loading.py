"""Loading a game with its terms, seats and players.

Every move, email and poll loads one game, so that is done with `raw()`: compiling the same
queries with `select_related` costs more CPU time than running them.
"""

from collections import defaultdict

from django.db import connection
from django.db.models import F

from games.models import Game, Seat, Terms
from splendor_site.accounts.models import User

MOST_WAITING = 40

GAME = "SELECT * FROM games_game WHERE id = %s"
GAME_OF_SEAT = "SELECT * FROM games_game WHERE id = (SELECT game_id FROM games_seat WHERE id = %s)"
TERMS = "SELECT * FROM games_terms WHERE id = %s"
SEATS = 'SELECT * FROM games_seat WHERE game_id = %s ORDER BY "index"'
PLAYERS = (
    "SELECT * FROM accounts_user WHERE id IN (SELECT player_id FROM games_seat WHERE game_id = %s)"
)


def locked(game_id: int) -> Game:
    """Lock and load a game, inside a transaction. Seats are read after the lock is acquired."""
    # On SQLite the transaction already holds the write lock.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    return _load(GAME + lock, game_id)


def with_seat(seat_id: int) -> Game:
    """Load the game that has this seat. Raises Game.DoesNotExist."""
    return _load(GAME_OF_SEAT, seat_id)


def waiting_for(player_id: int) -> list[Game]:
    """Load the games in which it is this player's turn, nearest deadline first."""
    waiting = Game.objects.filter(
        seats__player=player_id, seats__index=F("to_move"), awaits_bot=False
    )
    games = list(waiting.select_related("terms").order_by("deadline", "pk")[:MOST_WAITING])
    seats = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player"):
        seats[seat.game_id].append(seat)
    return [_with_lineup(game, seats[game.pk]) for game in games]


def _load(sql: str, pk: int) -> Game:
    if not (found := list(Game.objects.raw(sql, [pk]))):
        raise Game.DoesNotExist
    [game] = found
    [game.terms] = Terms.objects.raw(TERMS, [game.terms_id])
    seats = list(Seat.objects.raw(SEATS, [game.pk]))
    players = {user.pk: user for user in User.objects.raw(PLAYERS, [game.pk])}
    for seat in seats:
        if seat.player_id in players:
            seat.player = players[seat.player_id]
    return _with_lineup(game, seats)


def _with_lineup(game: Game, seats: list[Seat]) -> Game:
    for seat in seats:
        seat.game = game
    game.lineup = seats
    return game

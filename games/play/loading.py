"""A game with its terms, seats and players, in two statements that are built once."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, QuerySet

from games.models import Game, Seat
from splendor_site.core.statements import Select, Slot

MOST_WAITING = 40


def _games() -> QuerySet[Game]:
    return Game.objects.select_related("terms")


def _seats() -> QuerySet[Seat]:
    return Seat.objects.select_related("player")


def _waiting() -> QuerySet[Game]:
    own = _games().filter(seats__player=Slot("player"), seats__index=F("to_move"), awaits_bot=False)
    return own.order_by("deadline", "pk")[:MOST_WAITING]


_LOCKED = Select(lambda: _games().select_for_update(of=["self"], no_key=True).filter(pk=Slot("pk")))
_SEATS = Select(lambda: _seats().filter(game=Slot("game")))
_WITH_SEAT = Select(lambda: _games().filter(seats=Slot("seat")))
_WAITING = Select(_waiting)
_WAITING_SEATS = Select(lambda: _seats().filter(game__in=_waiting().values("pk")))


def locked(game_id: int) -> Game:
    """Call it in a transaction. The seats are read after the lock is won, so they are current."""
    return _whole(_LOCKED.first(pk=game_id))


def with_seat(seat_id: int) -> Game:
    return _whole(_WITH_SEAT.first(seat=seat_id))


def waiting_for(player_id: int) -> list[Game]:
    """The nearest deadlines among the games in which they are on turn."""
    if not (games := _WAITING(player=player_id)):
        return []
    seats = defaultdict(list)
    for seat in _WAITING_SEATS(player=player_id):
        seats[seat.game_id].append(seat)
    return [_seated(game, seats[game.pk]) for game in games if game.pk in seats]  # Or it has moved.


def _whole(game: Game | None) -> Game:
    if game is None:
        raise Game.DoesNotExist
    return _seated(game, _SEATS(game=game.pk))


def _seated(game: Game, seats: Sequence[Seat]) -> Game:
    for seat in seats:
        seat.game = game
    game.lineup = list(seats)
    return game

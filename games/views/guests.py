"""Keep the links to a guest's practice games in their session, since they have no account."""

from django.http import HttpRequest

from games import selectors
from games.models import Seat
from games.selectors import Sight

IN_SESSION = "practice_seats"
MOST_FINISHED = 5


def remember(request: HttpRequest, seat: Seat) -> None:
    """Put this seat first in the session. Only the oldest finished games are dropped."""
    seats = [seat, *(other for other in _seats(request) if other != seat)]
    forgotten = [each for each in seats if each.game.is_over][MOST_FINISHED:]
    request.session[IN_SESSION] = [each.token for each in seats if each not in forgotten]


def games_of(request: HttpRequest) -> list[Sight]:
    """Return the guest's games: unfinished ones first, and within each group the latest first."""
    sights = [selectors.sight_from(seat.pk) for seat in _seats(request)]
    return sorted(sights, key=lambda seen: seen.game.is_over)


def _seats(request: HttpRequest) -> list[Seat]:
    tokens = dict.fromkeys(request.session.get(IN_SESSION, []))
    return [seat for token in tokens if (seat := Seat.from_token(token))]

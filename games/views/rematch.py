"""The state of a rematch, as shown on the finished game's page."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import selectors
from games.lobby import rematches
from games.models import Game, Seat
from games.views.access import Visit
from splendor_site.core.web.current_user import viewer


class Rematch(NamedTuple):
    game: Game
    is_in: bool  # The viewer has asked for it, or accepted.
    awaited: list[Seat]
    url: str | None


def rematch_of(request: HttpRequest, visit: Visit) -> Rematch | None:
    if not (visit.you and (game := selectors.rematch_of(visit.game))):
        return None
    awaited = [seat for seat in game.lineup if not seat.is_taken]
    is_in = game.seat_of(visit.you.player) is not None
    return Rematch(game, is_in, awaited, way_to(request, visit, game))


def who_declined(visit: Visit) -> str:
    """Return a sentence about the latest rematch if it was declined, or else ""."""
    if not (visit.you and visit.game.is_finished and (seat := rematches.last_decliner(visit.game))):
        return ""
    if seat.invitation and seat.invitation.invitee == visit.you.player:
        return _("You declined the rematch.")
    return _("%(name)s declined the rematch.") % {"name": seat.name}


def way_to(request: HttpRequest, visit: Visit, rematch: Game) -> str | None:
    """Return the rematch's URL, or None if the visitor's link or session does not open it."""
    if visit.seat.player == viewer(request):
        return rematch.get_absolute_url()
    return visit.url_of(rematch) if rematch.seat_of(visit.seat.player) else None

"""The "Next game" button, and replacing all of a player's links."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import selectors
from games.models import Game
from games.notifications import player_links
from games.presenting import move_descriptions
from games.views.access import Visit
from splendor_site.accounts.models import User
from splendor_site.core.web.current_user import signed_in, viewer


class Onward(NamedTuple):
    pk: int
    url: str
    waiting: int  # How many other games wait.


class Behind(NamedTuple):
    """The game that the player has just moved in."""

    game: Game
    url: str
    move: move_descriptions.Line


def onward(request: HttpRequest, visit: Visit) -> Onward | None:
    """Return the player's next waiting game, or None if no other game waits.

    Waiting games form a ring in the order of their deadlines, so that skipping reaches them all. A
    move takes its game out of the ring, so the form names the next one in `?onward=`.
    """
    if not (access := _access_to_other_games(request, visit)):
        return None
    waiting = selectors.turns_of(access.player).select_related(None).prefetch_related(None)
    games = list(waiting.only("pk"))
    if visit.game in games:
        at = games.index(visit.game)
        games = games[at + 1 :] + games[:at]
    if not games:
        return None
    game = next((each for each in games if str(each.pk) == request.GET.get("onward")), games[0])
    return Onward(game.pk, access.url_of(game), len(games))


def after_move(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Redirect to the next waiting game if that was asked for, unless this game has just ended."""
    is_asked = "onward" in request.GET and not visit.game.is_over
    if is_asked and (found := onward(request, visit)):
        return redirect(f"{found.url}?after={visit.game.pk}")
    return visit.back()


def behind(request: HttpRequest, visit: Visit) -> Behind | None:
    """Return the game that the player has just moved in.

    It is read from `?after=`, since the browsers in email apps may keep no cookies.
    """
    number = request.GET.get("after", "")
    if not (
        number.isdecimal()
        and len(number) < 19
        and (access := _access_to_other_games(request, visit))
    ):
        return None
    game = selectors.games_of(access.player).filter(pk=int(number)).first()
    seat = game.seat_of(access.player) if game else None
    if not (game and (own := selectors.recap(game, seat).own)):
        return None
    return Behind(
        game, access.url_of(game), move_descriptions.line(selectors.sight(game, seat), own)
    )


class _Access(NamedTuple):
    player: User
    visit: Visit

    def url_of(self, game: Game) -> str:
        return self.visit.url_of(game) or game.get_absolute_url()


def _access_to_other_games(request: HttpRequest, visit: Visit) -> _Access | None:
    """Return the player and visit if their player link or session opens their other games."""
    player = visit.you.player if visit.you else None
    is_theirs = visit.by_players_link or player == viewer(request)
    return _Access(player, visit) if player and is_theirs else None


@require_POST
@login_required
def replace_links(request: HttpRequest) -> HttpResponse:
    player_links.replace_all(signed_in(request))
    messages.success(request, _("Your old links no longer work. We are emailing you new ones."))
    return redirect("mail-settings")

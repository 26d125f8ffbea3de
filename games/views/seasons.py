"""Link a game's pages to its season."""

from django.http import HttpRequest

from games import hooks
from games.views.access import Visit
from splendor_site.core.web.current_user import viewer


def season_url(request: HttpRequest, visit: Visit) -> str:
    """Return the URL of the game's season, or "" if it has none that the visitor may open.

    A player who came by a link gets it too. It leads them through the sign-in page.
    """
    terms = visit.game.terms
    user = viewer(request) or (visit.you.player if visit.you else None)
    if terms.is_public or (
        user and terms.of_tournament and hooks.league().may_see_season(user, terms.of_tournament)
    ):
        return terms.link
    return ""


def match_line(visit: Visit) -> str:
    """Return what the board says about the game's match, or "" if it is not part of one."""
    if not visit.game.terms.of_tournament:
        return ""
    return hooks.league().match_line(visit.game, visit.you)

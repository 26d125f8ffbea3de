"""The home pages: the dashboard, a player's games by their link, and the front page."""

from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import selectors
from games.views import guests, puzzle
from games.views.access import player_of
from splendor_site.accounts.models import User
from splendor_site.core.web.current_user import viewer
from splendor_site.mail.outbox.models import Recipient
from splendor_site.portal import game_lists, guides, ranks
from tournaments.models import League
from tournaments.selectors import leagues, open_tables, reports
from tournaments.views import club

LISTED = 50


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    if user is None and not settings.DEMO and (league := _only_club()):
        return club.home(request, league.pk)  # base.html adds home/welcome.html to it.
    for_anyone = {"practice": guests.games_of(request), "puzzle": puzzle.teaser()}
    if user:
        return render(request, "home/dashboard.html", _dashboard(user) | for_anyone)
    people = User.objects.order_by("pk")[:20] if settings.DEMO else []
    context = {"demo_people": people, "listed": leagues.listed()[:LISTED]}
    return render(request, "home/front.html", context | for_anyone | guides.pieces())


def _only_club() -> League | None:
    """Return the site's league, if it has just one and that one is public."""
    found = list(League.objects.all()[:2])
    return found[0] if len(found) == 1 and found[0].public else None


def _dashboard(user: User) -> dict[str, object]:
    own = ranks.of(user)
    return {
        "games": game_lists.of(user),
        "invitations": selectors.invitations_of(user),
        "recipient": Recipient.objects.filter(email=user.email).first(),
        "league_invitations": leagues.invitations_of(user),
        "leagues": [
            (league, [(season, own.get(season.pk)) for season in league.tournaments.all()])
            for league in leagues.leagues_of(user)
        ],
        "applications": leagues.applications_of(user),
        "organized": leagues.unfinished_seasons_of(user),
        "asked_to_join": leagues.applications_to(user),
        "reports": reports.awaiting(user),
        "open_tables": open_tables.open_to(user),
        "listed": leagues.listed().exclude(pk__in=leagues.leagues_of(user).values("pk"))[:LISTED],
    }


@never_cache
@require_safe
def games_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Show a player's games to the holder of their link. An installed app starts here."""
    try:
        player = player_of(token)
    except Http404:
        if "app" in request.GET and viewer(request):
            return redirect("home")
        return render(request, "home/dead_link.html", status=HTTPStatus.NOT_FOUND)
    context = {
        "players_token": token,
        "games": game_lists.of(player, lambda game: reverse("turn:board", args=[token, game.pk])),
        "ranks": [each for each in ranks.of(player).values() if not each.season.is_signed_off],
    }
    with timezone.override(player.zone):
        response = render(request, "games/turns.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response

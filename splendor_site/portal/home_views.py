"""The home page: a dashboard for a signed-in user, and the front page for a visitor."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games import selectors
from games.models import Game
from games.views import guests, puzzle
from splendor_site.accounts.models import User
from splendor_site.core.web.current_user import viewer
from splendor_site.mail.outbox.models import Recipient
from splendor_site.portal import guides
from tournaments.selectors import leagues, open_tables, reports

RECENT, LISTED = 10, 50


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    for_anyone = {"practice": guests.games_of(request), "puzzle": puzzle.teaser()}
    if user := viewer(request):
        return render(request, "home/dashboard.html", _dashboard(user) | for_anyone)
    people = User.objects.order_by("pk")[:20] if settings.DEMO else []
    context = {"demo_people": people, "listed": leagues.listed()[:LISTED]}
    return render(request, "home/front.html", context | for_anyone | guides.pieces())


def _dashboard(user: User) -> dict[str, object]:
    mine = selectors.games_of(user)
    live = mine.filter(ended_at=None).order_by("deadline", "pk")
    finished = mine.filter(status=Game.Status.FINISHED).order_by("-ended_at")[:RECENT]
    sights = [selectors.sight(game, game.seat_of(user)) for game in live]
    return {
        "turns": [seen for seen in sights if seen.your_turn],
        "others": [seen for seen in sights if not seen.your_turn],
        "finished": [selectors.sight(game, game.seat_of(user)) for game in finished],
        "invitations": selectors.invitations_of(user),
        "recipient": Recipient.objects.filter(email=user.email).first(),
        "league_invitations": leagues.invitations_of(user),
        "leagues": leagues.leagues_of(user),
        "applications": leagues.applications_of(user),
        "asked_to_join": leagues.applications_to(user),
        "reports": reports.awaiting(user),
        "open_tables": open_tables.open_to(user),
        "listed": leagues.listed().exclude(pk__in=leagues.leagues_of(user).values("pk"))[:LISTED],
    }

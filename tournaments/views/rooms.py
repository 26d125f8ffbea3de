"""The projector's page, and the page that its QR code opens. Neither needs an account."""

from collections.abc import Sequence
from typing import NamedTuple

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_as_messages
from splendor_site.core.web.paging import paged
from tournaments import access
from tournaments.models import Entry, Table, Tournament
from tournaments.selectors import leagues, phases, rounds, tables
from tournaments.services.seasons import rooms
from tournaments.views import rows
from tournaments.views.season_base import organizing, show

LINES_PER_SLIDE = 22


class Place(NamedTuple):
    """Where a player is to sit now."""

    entry: Entry
    table: Table | None  # None for a bye.


class Slide(NamedTuple):
    places: Sequence[Place] = ()
    standings: Sequence[rows.Row] = ()


@never_cache
@login_required
def room_link(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament_to_run(user := signed_in(request), pk)
    with refusals_as_messages(request):
        if request.method == "POST":
            rooms.replace_link(tournament, by=user)
            messages.success(request, _("The link is replaced. Open the projector page again."))
            return redirect(request.path)
        room = rooms.of(tournament)
        return show(request, "room_link", tournament, room=room, qr_code=_qr_code(room.link))
    return redirect(organizing(tournament))


@never_cache
@require_safe
def room(request: HttpRequest, token: str) -> HttpResponse:
    try:
        tournament = access.room_by_link(token).tournament
    except Http404:
        return render(request, "tournaments/room_gone.html", status=404)
    round_, places = rounds.latest(tournament), _places(tournament)
    standings = rows.rows(tournament, leagues.standings(tournament), None)
    placed = {place.entry for place in places}
    champions = leagues.champions(tournament.league).filter(tournament=tournament)
    context = {
        "tournament": tournament,
        "round": round_,
        "places": places,
        "unplaced": [row.standing.entry for row in standings if row.standing.entry not in placed],
        "in_round": set(round_.tables.values_list("chairs__entry", flat=True)) if round_ else (),
        "champions": [row.entry for row in champions],
        "winners_advance": phases.winners_advance(tournament, round_),
        "standings": standings,
    }
    return render(request, "tournaments/room.html", context)


@never_cache
@require_safe
def projector(request: HttpRequest, token: str) -> HttpResponse:
    """Show one slide: some of the tables by name, or some of the standings."""
    found = access.room_by_link(token)
    tournament = found.tournament
    standings = rows.rows(tournament, leagues.standings(tournament), None)
    still_in = [row for row in standings if row.standing.phase == standings[0].standing.phase]
    if not any(row.standing.played for row in still_in):
        still_in = []  # Everyone shares the first rank.
    slides = [
        *(Slide(places=page) for page in Paginator(_places(tournament), LINES_PER_SLIDE) if page),
        *(Slide(standings=page) for page in Paginator(still_in, LINES_PER_SLIDE) if page),
    ]
    context = {
        "tournament": tournament,
        "round": rounds.latest(tournament),
        "page": paged(request, slides, 1),
        "qr_code": _qr_code(found.link),
    }
    return render(request, "tournaments/projector.html", context)


def _places(tournament: Tournament) -> list[Place]:
    """Return the next table of each player who has one, and the byes beside them, by name."""
    in_play = tables.tables().filter(pk__in=tables.in_play(tournament))
    seated: dict[Entry, Table | None] = {}
    for table in in_play.order_by("-round__number", "-pk"):
        seated |= dict.fromkeys(table.entries, table)
    resting = leagues.playing(tournament).filter(byes__in=rounds.under_way(tournament))
    seated = dict.fromkeys(resting) | seated
    return sorted(map(Place._make, seated.items()), key=lambda place: str(place.entry).casefold())


def _qr_code(link: str) -> str:
    """Return an SVG element. It is black on white in dark mode too, since cameras expect that."""
    return segno.make_qr(link, error="m").svg_inline(
        omitsize=True, dark="#000", light="#fff", svgclass="qr", lineclass=None
    )

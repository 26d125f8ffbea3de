"""The page that lists a game's moves. Anyone who may see the board may see it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import selectors
from games.presenting import move_descriptions
from games.views.access import Visit, visited


@visited
@require_safe
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    seen = selectors.sight(visit.game, visit.you)
    rounds = [
        (number, [(entry, move_descriptions.line(seen, entry)) for entry in reversed(entries)])
        for number, entries in reversed(selectors.rounds(visit.game).items())
    ]
    context = {"visit": visit, "game": visit.game, "rounds": rounds}
    return render(request, "games/log.html", context)

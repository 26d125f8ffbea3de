"""The pages of a finished game: the replay, the deal and the downloadable record."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import rules, selectors
from games.analysis import is_open
from games.models import Review
from games.presenting import move_descriptions
from games.presenting.board_layout import Scene
from games.presenting.review import Report
from games.views.access import Visit, visited
from games.views.board import bank
from games.views.draft import Draft
from games.views.seasons import season_url


@visited
@require_safe
def replay(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.finished
    history = selectors.history(game)
    asked, last = request.GET.get("step", "")[:9], len(history) - 1
    step = min(int(asked), last) if asked.isdecimal() else 0
    entry, position = history[step]
    seen = selectors.Sight(game, None, replace(rules.view(position, None), hands=position.hands))
    context = {
        "visit": visit,
        "game": game,
        "season_url": season_url(request, visit),
        "seen": seen,
        "scene": Scene(seen, [entry] if entry else []),
        "bank": bank(seen, Draft()),
        "line": entry and move_descriptions.line(seen, entry),
        "round": history[max(step - 1, 0)][1].round,  # The round in which this move was made.
        "rounds": history[max(last - 1, 0)][1].round,
        "step": step,
        "last": last,
        "previous": max(step - 1, 0),
        "next": min(step + 1, last),
        "can_play_on": visit.you and is_open(position, visit.you.index),
    }
    if review := Review.objects.filter(game=game, status=Review.Status.READY).first():
        report = Report(game, review, visit.you)
        slip = report.slip_at(step)
        context |= {
            "chart": replace(report.chart, cursor=step),
            "chances": report.chances_at(step),
            "slip": slip,
            "mark": slip and slip.mark,
        }
    return render(request, "games/replay.html", context)


@visited
@require_safe
def deal(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.finished
    context = {
        "visit": visit,
        "game": game,
        "hashed": game.salt + json.dumps(game.stored_deal, separators=(",", ":"), sort_keys=True),
        "fault": selectors.discrepancy(game),
    }
    return render(request, "games/deal.html", context)


@visited
@require_safe
def record(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.finished
    disposition = f'attachment; filename="splendor-{game.pk}.json"'
    return JsonResponse(selectors.record(game), headers={"Content-Disposition": disposition})

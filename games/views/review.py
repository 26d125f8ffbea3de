"""The review of a finished game, and playing on from one of its steps."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games import selectors
from games.models import Review
from games.presenting import results
from games.presenting.review import Report
from games.reviews import playing_on
from games.reviews import services as reviews
from games.views import guests
from games.views.access import Visit, visited
from games.views.forms import PlayOnForm
from splendor_site.core.web.current_user import client_of, viewer
from splendor_site.core.web.error_messages import refusals_as_messages


@visited
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Show the review. Only a POST requests one, since email scanners open links too."""
    if not visit.game.is_finished:
        context = {"visit": visit, "game": visit.game}
        return render(request, "games/review.html", context, status=HTTPStatus.CONFLICT)
    if request.method == "POST":
        with refusals_as_messages(request):
            reviews.ask(visit.seat)
        return redirect(visit.url("review"))
    return render(request, "games/review.html", _shown(visit))


def _shown(visit: Visit) -> dict[str, object]:
    seen = selectors.sight(visit.game, visit.you)
    found = Review.objects.filter(game=visit.game).first()
    report = Report(visit.game, found, visit.you) if found and found.is_ready else None
    return {
        "visit": visit,
        "game": visit.game,
        "verdict": seen.outcome and results.headline(seen, seen.outcome),
        "review": found,
        "report": report,
        "slips": report
        and [
            (slip, report.resumption(slip, visit.you) if visit.you else None)
            for slip in report.slips
        ],
    }


@visited
@require_POST
def play_on(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form = visit.seat, PlayOnForm(request.POST)
    if not (visit.finished and form.is_valid()):
        raise Http404
    step = form.cleaned_data["step"]
    with refusals_as_messages(request):
        new = playing_on.start(seat, step, client_of(request))
        if new.player is None:
            guests.remember(request, new)
        elif new.player == viewer(request):
            return redirect(new.game)
        return redirect("play:board", new.token)
    return redirect(f"{visit.url('replay')}?step={step}")

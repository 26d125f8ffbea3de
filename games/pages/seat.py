"""What a player does beside moving. Each asks first on GET, and acts on POST."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import selectors
from games.accounts.web import refusals_as_messages
from games.models import Via
from games.pages.visits import Visit, visited
from games.services import lobby, seats


@visited
def resign(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    if request.method != "POST" and not visit.game.is_over:
        return render(request, "games/resign.html", {"visit": visit})
    if request.method == "POST":
        with refusals_as_messages(request):
            lobby.resign(seat, Via.PAGE)
    return visit.back()


@visited
def new_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    if request.method != "POST":
        return render(request, "games/new_link.html", {"visit": visit})
    seats.replace_link(seat)
    return render(request, "games/new_link_sent.html")


@visited
@require_safe
def record(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.game.is_finished:
        raise Http404
    disposition = f'attachment; filename="splendor-{visit.game.pk}.json"'
    return JsonResponse(selectors.record(visit.game), headers={"Content-Disposition": disposition})

"""The views for a player's actions besides moving. None of them acts on a GET."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import selectors
from games.clocks import pauses
from games.lobby import rematches
from games.lobby import services as lobby
from games.models import Via
from games.notifications import player_links
from games.play import seats
from games.views.access import Visit, visited
from games.views.forms import MoreTimeForm, NotesForm, ReportTalkForm, TalkForm
from games.views.notes import save as save_notes
from games.views.rematch import way_to
from splendor_site.accounts.services import tickets
from splendor_site.core.idempotency.forms import mark_acted
from splendor_site.core.web.error_messages import refusals_as_messages, refusals_into
from splendor_site.core.web.requests import posted


@visited
def resign(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    if request.method != "POST" and not visit.game.is_over:
        return render(request, "games/resign.html", {"visit": visit})
    if request.method == "POST":
        with refusals_as_messages(request):
            lobby.resign(seat, Via.PAGE, if_unstarted="unstarted" in request.POST)
    return visit.back()


@visited
def new_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    if request.method != "POST":
        return render(request, "games/new_link.html", {"visit": visit})
    if seat.player and (visit.by_players_link or not visit.token) and "all" in request.POST:
        player_links.replace_all(seat.player)
    else:
        seats.replace_link(seat)
    mark_acted(request)
    return render(request, "games/new_link_sent.html")


@visited
@require_POST
def say(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form = visit.seat, TalkForm(request.POST)
    if form.is_valid():
        with refusals_into(form):
            seats.say(seat, form.cleaned_data["text"])
            return visit.back("talk")
    return render(request, "games/retry.html", {"visit": visit, "form": form}, status=400)


@visited
def report_talk(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    remarks = [each for each in selectors.talk(visit.game, seat) if each.seat != seat]
    form = ReportTalkForm(posted(request), remarks[::-1])
    if form.is_valid():
        with refusals_into(form):
            seats.report_talk(seat, form.cleaned_data["remark"])
            messages.success(
                request, _("Reported to the site's staff. You can also mute the chat.")
            )
            return visit.back()
    return render(request, "games/report_talk.html", {"visit": visit, "form": form})


@visited
@require_POST
def notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.seat
    form = NotesForm(request.POST, initial={"notes": seat.notes})
    if save_notes(request, seat, form):
        if "in_background" in request.POST:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        messages.success(request, _("Your notes are saved."))
        return visit.back()
    return render(request, "games/retry.html", {"visit": visit, "form": form}, status=400)


@visited
@require_POST
def more_time(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form = visit.seat, MoreTimeForm(request.POST)
    if form.is_valid():
        with refusals_as_messages(request):
            game = pauses.grant(seat, **form.cleaned_data)
            name = game.seat_at(game.to_move or 0).name
            messages.success(request, _("You gave %(name)s more time.") % {"name": name})
        return visit.back()
    return render(request, "games/retry.html", {"visit": visit, "form": form}, status=400)


@visited
@require_POST
def mute(request: HttpRequest, visit: Visit) -> HttpResponse:
    seats.mute(visit.seat, muted="on" in request.POST)
    return visit.back("talk")


@visited
@require_POST
def watching(request: HttpRequest, visit: Visit) -> HttpResponse:
    with refusals_as_messages(request):
        seats.allow_watching(visit.seat, allowed="on" in request.POST)
    return visit.back("about")


@visited
@require_POST
def rematch(request: HttpRequest, visit: Visit) -> HttpResponse:
    with refusals_as_messages(request):
        if "mail" in request.POST:
            rematches.mail_link(visit.seat)
            messages.success(request, _("We are emailing you the link to the rematch."))
        elif "decline" in request.POST:
            rematches.decline(visit.seat)
        else:
            game = rematches.ask(visit.seat, only_accept="accept" in request.POST)
            if url := way_to(request, visit, game):
                return redirect(url)
    return visit.back()


@visited
@require_POST
def sign_in(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Email the seat's player a sign-in link, without showing their address to the requester."""
    player = visit.seat.player
    if player and player.email:
        with refusals_as_messages(request):
            tickets.request_sign_in(player.email, visit.game.get_absolute_url())
            messages.success(request, _("We are emailing you a sign-in link."))
    return visit.back()

"""A ladder as its players see it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.accounts.web import posted, refusals_as_messages, signed_in, viewer
from games.models import Terms
from tournaments import access
from tournaments.models import Entry, Tournament
from tournaments.pages import rows
from tournaments.pages.forms import ChallengeForm
from tournaments.selectors import leagues, tables
from tournaments.services import challenges, entries

RECENT = 10
PER_PAGE = 50


@never_cache
def ladder(request: HttpRequest, pk: int) -> HttpResponse:
    if _must_sign_in(request, pk):
        return redirect_to_login(request.get_full_path())
    user = viewer(request)
    tournament = access.tournament_to_see(user, pk)
    mine = leagues.entry_of(user, tournament)
    organizing = leagues.organizes(user, tournament.league)
    here = tables.tables().filter(tournament=tournament)
    playing = here.filter(result=None).order_by("-pk")[:PER_PAGE]
    ended = here.exclude(result=None).order_by("-result__ended_at")[:RECENT]
    context = {
        "tournament": tournament,
        "mine": mine,
        "organizing": organizing,
        "in_league": leagues.may_see_league(user, tournament.league),
        "entrants": leagues.entries().filter(tournament=tournament, state=Entry.State.ACTIVE),
        "rungs": rows.rungs(tournament, mine),
        "playing": rows.table_rows(playing, tournament, user, organizing=organizing),
        "ended": rows.table_rows(ended, tournament, user, organizing=organizing),
    }
    return render(request, "tournaments/ladder.html", context)


def games(request: HttpRequest, pk: int) -> HttpResponse:
    if _must_sign_in(request, pk):
        return redirect_to_login(request.get_full_path())
    user = viewer(request)
    tournament = access.tournament_to_see(user, pk)
    organizing = leagues.organizes(user, tournament.league)
    latest_first = F("result__ended_at").desc(nulls_first=True)
    here = tables.tables().filter(tournament=tournament).order_by(latest_first, "-pk")
    page = Paginator(here, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "organizing": organizing,
        "page": page,
        "rows": rows.table_rows(page, tournament, user, organizing=organizing),
    }
    return render(request, "tournaments/games.html", context)


@require_POST
@login_required
def challenge(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = access.tournament_to_see(user, pk)
    form = ChallengeForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    with refusals_as_messages(request):
        table = challenges.challenge(tournament, user, form.cleaned_data["defender"])
        return redirect("game:board", table.game_id)
    return redirect(tournament)


@login_required
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    entry = access.entry_to_withdraw(user, pk)
    tournament, own = entry.tournament, entry.player == user
    form = forms.Form(posted(request))
    if form.is_valid():
        entries.withdraw(entry, by=user)
        messages.success(request, _("You have left.") if own else _("The entry is withdrawn."))
        return redirect("tournaments:tournament" if own else "tournaments:organize", tournament.pk)
    context = {"form": form, "entry": entry, "tournament": tournament, "own": own}
    return render(request, "tournaments/withdraw.html", context)


def _must_sign_in(request: HttpRequest, pk: int) -> bool:
    """Asked of private and missing tournaments alike, so that it tells nothing about either."""
    public = Tournament.objects.filter(pk=pk, terms__visibility=Terms.Visibility.PUBLIC)
    return viewer(request) is None and not public.exists()

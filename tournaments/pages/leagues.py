from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.web import posted, signed_in
from tournaments import access
from tournaments.models import Entry
from tournaments.pages.forms import LadderForm, LeagueForm, LimitsForm
from tournaments.selectors.leagues import organizes, tournaments
from tournaments.services import ladders, leagues


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(posted(request))
    if form.is_valid():
        return redirect(leagues.create(signed_in(request), form.cleaned_data["name"]))
    return render(request, "tournaments/new_league.html", {"form": form})


@login_required
def league(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    league = access.league_to_see(user, pk)
    players = Count("entries", filter=Q(entries__state=Entry.State.ACTIVE))
    context = {
        "league": league,
        "organizing": organizes(user, league),
        "tournaments": tournaments()
        .filter(league=league)
        .annotate(players=players)
        .order_by("-pk"),
    }
    return render(request, "tournaments/league.html", context)


@login_required
def new_ladder(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    league = access.league_to_run(user, pk)
    form, limits = LadderForm(posted(request)), LimitsForm(posted(request))
    if form.is_valid() and limits.is_valid():
        tournament = ladders.create(league, by=user, **form.cleaned_data, **limits.cleaned_data)
        return redirect("tournaments:organize", tournament.pk)
    context = {"league": league, "form": form, "limits": limits}
    return render(request, "tournaments/new_ladder.html", context)

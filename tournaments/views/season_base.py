"""Helpers for rendering a season's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from splendor_site.core.web.current_user import viewer
from tournaments.models import Tournament
from tournaments.selectors import leagues
from tournaments.selectors.text_audiences import Reader


def show(
    request: HttpRequest, template: str, tournament: Tournament, **context: object
) -> HttpResponse:
    user = viewer(request)
    context |= {
        "tournament": tournament,
        "system": tournament.system,
        "organizing": leagues.organizes(user, tournament.league),
        "in_league": leagues.may_see_league(user, tournament.league),
    }
    context.setdefault("reader", Reader(user, tournament.league))
    return render(request, f"tournaments/{template}.html", context)


def organizing(tournament: Tournament) -> str:
    return reverse("tournaments:organize", args=[tournament.pk])

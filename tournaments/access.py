"""The gate that pages and the API share: 404 for outsiders, 403 for those who may only look."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from games.accounts.models import User
from tournaments.models import Entry, League, Table, Tournament
from tournaments.selectors import leagues, tables


def league_to_see(user: User | None, pk: int | str) -> League:
    league = get_object_or_404(League, pk=pk)
    if not leagues.may_see_league(user, league):
        raise Http404
    return league


def league_to_run(user: User, pk: int | str) -> League:
    league = league_to_see(user, pk)
    _require_organizer(user, league)
    return league


def tournament_to_see(user: User | None, pk: int | str) -> Tournament:
    tournament = get_object_or_404(leagues.tournaments(), pk=pk)
    if not leagues.may_see_tournament(user, tournament):
        raise Http404
    return tournament


def tournament_to_run(user: User, pk: int | str) -> Tournament:
    tournament = tournament_to_see(user, pk)
    _require_organizer(user, tournament.league)
    return tournament


def table_to_see(user: User, pk: int | str) -> Table:
    table = get_object_or_404(tables.tables(), pk=pk)
    table.tournament = tournament_to_see(user, table.tournament_id)
    return table


def table_to_run(user: User, pk: int | str) -> Table:
    table = table_to_see(user, pk)
    _require_organizer(user, table.tournament.league)
    return table


def entry_to_run(user: User, pk: int | str) -> Entry:
    entry = get_object_or_404(leagues.entries(), pk=pk)
    entry.tournament = tournament_to_run(user, entry.tournament_id)
    return entry


def entry_to_withdraw(user: User, pk: int | str) -> Entry:
    """The user's own entry, or any in a league that they organize."""
    return leagues.entries().filter(pk=pk, member__user=user).first() or entry_to_run(user, pk)


def _require_organizer(user: User, league: League) -> None:
    if not leagues.organizes(user, league):
        raise PermissionDenied

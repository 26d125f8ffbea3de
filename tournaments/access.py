"""The gate that pages and the API share: 404 for outsiders, 403 for those who may only look."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.refusals import Forbidden
from tournaments.models import Entry, League, Member, Round, Table, Tournament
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


def table_to_see(user: User | None, pk: int | str) -> Table:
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


def entry_to_see(user: User | None, pk: int | str) -> Entry:
    """An entry that nobody has accepted is the organizers' business alone."""
    entry = get_object_or_404(leagues.entries(), pk=pk)
    entry.tournament = tournament_to_see(user, entry.tournament_id)
    if not (entry.member or leagues.organizes(user, entry.tournament.league)):
        raise Http404
    return entry


def entry_to_change(user: User, pk: int | str) -> Entry:
    """The user's own entry, or any in a league that they organize."""
    applied = Q(state=Entry.State.APPLIED, email__in=user.addresses.values("email"))
    own = leagues.entries().filter(Q(member__user=user) | applied, pk=pk)
    return own.first() or entry_to_run(user, pk)


def entry_to_answer(user: User, pk: int | str) -> Entry:
    """In this tournament. Declining hides it, and a retry must still work."""
    tournament = leagues.tournaments().filter(pk=pk).first()
    if tournament and (entry := leagues.entry_of(user, tournament)):
        # While an entry is on offer to another address, only that one can answer.
        offer = entry.invitation if entry.awaits_answer else None
        if offer is None or user.addresses.filter(email=offer.email).exists():
            return entry
    tournament_to_see(user, pk)
    raise Forbidden("not_invited", _("You have no invitation to this tournament."))


def round_to_run(user: User, pk: int | str) -> Round:
    round_ = get_object_or_404(Round, pk=pk)
    round_.tournament = tournament_to_run(user, round_.tournament_id)
    return round_


def member_to_run(user: User, pk: int | str) -> Member:
    member = get_object_or_404(Member, pk=pk)
    member.league = league_to_run(user, member.league_id)
    return member


def _require_organizer(user: User, league: League) -> None:
    if not leagues.organizes(user, league):
        raise PermissionDenied

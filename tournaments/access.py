"""Loading an object for a user and checking their permission, for pages and the API.

Each function raises `Http404` if the user may not know of the object. A `*_to_run` function also
raises `PermissionDenied` if they may see it but do not organize its league.
"""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Forbidden
from splendor_site.core.web.requests import linked_or_404
from tournaments.models import (
    Concern,
    Entry,
    HistoryImport,
    League,
    Member,
    OpenTable,
    PastChampion,
    Report,
    ReportLine,
    Room,
    Round,
    Table,
    Tournament,
)
from tournaments.selectors import leagues, reports, tables
from tournaments.selectors.archive import Archive


def league_to_see(user: User | None, pk: int | str) -> League:
    """Return the league if the user is a member, an organizer or staff."""
    league = get_object_or_404(League, pk=pk)
    if not leagues.may_see_league(user, league):
        raise Http404
    return league


def league_to_visit(user: User | None, pk: int | str) -> League:
    """Return the league if it is public, or if `league_to_see` allows it."""
    league = get_object_or_404(League, pk=pk)
    return league if league.public else league_to_see(user, pk)


def league_played_in(user: User | None, pk: int | str) -> League:
    """Like `league_to_see`, but also for someone who has played in person without joining."""
    league = get_object_or_404(League, pk=pk)
    if not leagues.is_in_league(user, league):
        raise Http404
    return league


def league_to_write_to(user: User | None, pk: int | str) -> League:
    """Return the league if it is public, or if `league_played_in` allows it."""
    league = get_object_or_404(League, pk=pk)
    return league if league.public else league_played_in(user, pk)


def league_to_run(user: User, pk: int | str) -> League:
    league = league_to_see(user, pk)
    _require_organizer(user, league)
    return league


def tournament_to_see(user: User | None, pk: int | str) -> Tournament:
    tournament = get_object_or_404(leagues.tournaments(), pk=pk)
    if not leagues.may_see_tournament(user, tournament):
        raise Http404
    return tournament


def tournament_by_link(token: str) -> Tournament:
    """Return the season of a join link. Raises `Http404` if all its organizers are banned."""
    tournament = linked_or_404(Tournament, token)
    if not tournament.league.organizers.filter(is_active=True).exists():
        raise Http404
    return tournament


def room_by_link(token: str) -> Room:
    """Return the room of a QR code's link, while its season is in person and has an organizer."""
    room = linked_or_404(Room, token)
    season = room.tournament
    if not (season.in_person and season.league.organizers.filter(is_active=True).exists()):
        raise Http404
    return room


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
    """Return the entry. Until it is accepted, only organizers may see it."""
    entry = get_object_or_404(leagues.entries(), pk=pk)
    entry.tournament = tournament_to_see(user, entry.tournament_id)
    if not (entry.member or leagues.organizes(user, entry.tournament.league)):
        raise Http404
    return entry


def entry_to_change(user: User, pk: int | str) -> Entry:
    """Return the entry if it is the user's own, or in a league that they organize."""
    applied = Q(state=Entry.State.APPLIED, email__in=user.addresses.values("email"))
    own = leagues.entries().filter(Q(member__user=user) | applied, pk=pk)
    return own.first() or entry_to_run(user, pk)


def entry_to_answer(user: User, pk: int | str) -> Entry:
    """Return the user's entry in the season `pk`, for accepting or declining it.

    It is found even if they may not see the season, so that declining can be retried.
    """
    tournament = leagues.tournaments().filter(pk=pk).first()
    if tournament and (entry := leagues.entry_of(user, tournament)):
        # While the entry is offered to another address, only that address's owner can answer.
        offer = entry.invitation if entry.awaits_answer else None
        if offer is None or offer.invitee == user:
            return entry
    tournament_to_see(user, pk)
    raise Forbidden("not_invited", _("You have no invitation to this season."))


def round_to_run(user: User, pk: int | str) -> Round:
    round_ = get_object_or_404(Round, pk=pk)
    round_.tournament = tournament_to_run(user, round_.tournament_id)
    return round_


def member_to_run(user: User, pk: int | str) -> Member:
    member = get_object_or_404(Member, pk=pk)
    member.league = league_to_run(user, member.league_id)
    return member


def member_to_visit(user: User | None, pk: int | str) -> Member:
    """Return the member. Outsiders may see only members who have a public game."""
    member = get_object_or_404(Member.objects.select_related("user"), pk=pk)
    member.league = league_to_visit(user, member.league_id)
    archive = Archive(member.league, user)
    if not (archive.is_insider or archive.players().filter(pk=member.pk).exists()):
        raise Http404
    return member


def import_to_run(user: User, pk: int | str) -> HistoryImport:
    source = get_object_or_404(HistoryImport, pk=pk)
    league_to_run(user, source.league_id)
    return source


def champion_to_run(user: User, pk: int | str) -> PastChampion:
    champion = get_object_or_404(PastChampion, pk=pk)
    league_to_run(user, champion.league_id)
    return champion


def concern_to_run(user: User, pk: int | str) -> Concern:
    concern = get_object_or_404(Concern, pk=pk)
    concern.tournament = tournament_to_run(user, concern.tournament_id)
    return concern


def open_table_to_see(user: User, pk: int | str) -> OpenTable:
    table = get_object_or_404(OpenTable, pk=pk)
    league_to_see(user, table.league_id)
    return table


def report_to_see(user: User, pk: int | str) -> Report:
    """Return the report if the user is one of its players or an organizer."""
    report = get_object_or_404(reports.reports(), pk=pk)
    if not reports.lines_of(user).filter(report=report).exists():
        league_to_run(user, report.tournament.league_id)
    return report


def report_to_run(user: User, pk: int | str) -> Report:
    report = report_to_see(user, pk)
    _require_organizer(user, report.tournament.league)
    return report


def line_to_answer(user: User, pk: int | str) -> ReportLine:
    """Return the user's own line of the report `pk`. Raises `Forbidden` if they have none."""
    if line := reports.lines_of(user).filter(report=report_to_see(user, pk)).first():
        return line
    raise Forbidden("no_seat", _("Only the players of that game can answer this report."))


def _require_organizer(user: User, league: League) -> None:
    if not leagues.organizes(user, league):
        raise PermissionDenied

"""Games that players have reported."""

from datetime import datetime

from django.db.models import Prefetch, Q, QuerySet

from splendor_site.accounts.models import User
from splendor_site.core.phrases import Phrase
from tournaments import phrases
from tournaments.models import Report, ReportLine, Tournament
from tournaments.selectors import leagues


def reports() -> QuerySet[Report]:
    lines = Prefetch("lines", ReportLine.objects.select_related("member__user", "entry"))
    related = ("by__member__user", "table", "tournament__terms", "tournament__league")
    return Report.objects.select_related(*related).prefetch_related(lines)


def lines_of(user: User) -> QuerySet[ReportLine]:
    """In person nobody need accept, so a line of the roster may have only their address."""
    return ReportLine.objects.filter(member__in=leagues.lines_of(user))


def unsettled_of(user: User) -> QuerySet[Report]:
    own = reports().filter(pk__in=lines_of(user).values("report"))
    return own.filter(state__in=Report.UNSETTLED).order_by("pk")


def awaiting(user: User) -> QuerySet[Report]:
    """Those that the user can confirm, and those that wait for them as an organizer."""
    asked = Q(pk__in=lines_of(user).exclude(report__by__member__user=user).values("report"))
    unanswered = Q(state__in=[Report.State.OPEN, Report.State.UNANSWERED])
    theirs = Q(
        state__in=Report.WITH_ORGANIZERS, tournament__league__in=user.leagues_organized.all()
    )
    return reports().filter((asked & unanswered) | theirs).order_by("pk")


def with_organizers(tournament: Tournament) -> QuerySet[Report]:
    return reports().filter(tournament=tournament, state__in=Report.WITH_ORGANIZERS).order_by("pk")


def overtaken(report: Report) -> Phrase | None:
    """Why an unsettled report can no longer count, if it cannot."""
    tournament, lines = report.tournament, report.lines.all()
    if not tournament.league.counts_reported_games:
        return phrases.REPORTS_OFF
    if tournament.is_signed_off:
        return phrases.SEASON_OVER
    if any(not line.entry.is_active or line.entry.member_id != line.member_id for line in lines):
        return phrases.PLAYER_LEFT
    if report.table and report.table.result_id:
        return phrases.HAS_RESULT
    seated = set(report.table.chairs.values_list("entry", flat=True)) if report.table else None
    if (seated or tournament.system.has_rounds) and seated != {line.entry_id for line in lines}:
        return phrases.RESEATED
    return unfit_for_ladder(tournament, len(lines), report.played_at)


def unfit_for_ladder(
    tournament: Tournament, players: int, played_at: datetime | None
) -> Phrase | None:
    """Why such a game must not move this ladder's rungs. Empty if it may, or this is no ladder."""
    if tournament.system.has_rounds:
        return None
    if players > 2 and tournament.system.takes_challenges:
        return phrases.NOT_TWO_PLAYERS
    if played_at and tournament.started_at and played_at < tournament.started_at:
        return phrases.BEFORE_OPENING
    return None

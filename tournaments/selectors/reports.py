"""Queries about reported games."""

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
    """Return the user's lines in all reports."""
    return ReportLine.objects.filter(member__in=leagues.members_of(user))


def unsettled_of(user: User) -> QuerySet[Report]:
    own = reports().filter(pk__in=lines_of(user).values("report"))
    return own.filter(state__in=Report.UNSETTLED).order_by("pk")


def awaiting(user: User) -> QuerySet[Report]:
    """Return the reports that the user can confirm, or must decide as an organizer."""
    asked = Q(pk__in=lines_of(user).exclude(report__by__member__user=user).values("report"))
    unanswered = Q(state__in=[Report.State.OPEN, Report.State.UNANSWERED])
    theirs = Q(
        state__in=Report.WITH_ORGANIZERS, tournament__league__in=user.leagues_organized.all()
    )
    return reports().filter((asked & unanswered) | theirs).order_by("pk")


def with_organizers(tournament: Tournament) -> QuerySet[Report]:
    return reports().filter(tournament=tournament, state__in=Report.WITH_ORGANIZERS).order_by("pk")


def why_cannot_count(report: Report) -> Phrase | None:
    """Return why an unsettled report can no longer count, or None if it still can."""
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
    """Return why such a game cannot count on this ladder. None if it can, or this is no ladder."""
    if tournament.system.has_rounds:
        return None
    if players > 2 and tournament.system.takes_challenges:
        return phrases.NOT_TWO_PLAYERS
    if played_at and tournament.started_at and played_at < tournament.started_at:
        return phrases.BEFORE_OPENING
    return None

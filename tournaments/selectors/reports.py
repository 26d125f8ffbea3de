"""Games that players have reported."""

from datetime import datetime

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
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


def overtaken(report: Report) -> str:
    """Why an unsettled report can no longer count, if it cannot."""
    tournament, lines = report.tournament, report.lines.all()
    if not tournament.league.counts_reported_games:
        return _("The league no longer counts reported games.")
    if tournament.is_signed_off:
        return _("The season is over, and its standings are final.")
    if any(not line.entry.is_active or line.entry.member_id != line.member_id for line in lines):
        return _("One of its players has left the season.")
    if report.table and report.table.result_id:
        return _("Its table has a result by now.")
    seated = set(report.table.chairs.values_list("entry", flat=True)) if report.table else None
    if (seated or tournament.system.has_rounds) and seated != {line.entry_id for line in lines}:
        return _("Its table has been seated again.")
    return unfit_for_ladder(tournament, len(lines), report.played_at)


def unfit_for_ladder(tournament: Tournament, players: int, played_at: datetime | None) -> str:
    """Why such a game must not move this ladder's rungs. Empty if it may, or this is no ladder."""
    if tournament.system.has_rounds:
        return ""
    if players > 2 and tournament.system.takes_challenges:
        return _("On a ladder of challenges, only a game of two players counts.")
    if played_at and tournament.started_at and played_at < tournament.started_at:
        return _(
            "That game was played before the ladder opened, so it cannot move a rung. "
            "An organizer can import it as a past result, which counts for ratings."
        )
    return ""

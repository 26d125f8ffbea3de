"""Extending a deadline, pausing a league, and moving its dates after a pause or an outage."""

from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clocks import outages, pauses
from games.models import Terms
from splendor_site.accounts.models import Invitation, User
from splendor_site.core.errors import Conflict, NothingDone
from splendor_site.core.rows import save
from splendor_site.core.timekeeping import Span, gaps
from tournaments import phrases, stages
from tournaments.models import Act, Entry, League, Round, Table
from tournaments.services.core.locking import locked_league, locked_table
from tournaments.services.core.notifications import announce, audit, request_sweep
from tournaments.stages import Stage


def extend(table: Table, seconds: int, *, by: User, reason: str = "") -> Table:
    with locked_table(table, during=stages.ALWAYS) as current:
        if current.game_id is None:
            raise Conflict("no_game", _("No game is being played at this table."))
        pauses.extend(current.game_id, seconds)
        audit(
            Act.EXTENDED,
            table.tournament,
            by,
            table=table,
            detail=phrases.extension(seconds),
            reason=reason,
        )
        return table


def pause(league: League, *, by: User, reason: str = "") -> League:
    """Pause the league: no clock runs, no round opens automatically, and no date falls due."""
    with locked_league(league.pk) as league:
        if league.paused_at:
            raise NothingDone(league, _("The clocks are already paused."))
        follow_outages(league)
        save(league, paused_at=timezone.now())
        pauses.pause(Terms.objects.filter(tournament__league=league))
        audit(Act.LEAGUE_PAUSED, league, by, reason=reason)
        for tournament in league.tournaments.filter(stage__in=stages.OPEN):
            announce("tournament.paused", tournament)
        return league


def resume(league: League, *, by: User, reason: str = "") -> League:
    with locked_league(league.pk) as league:
        if league.paused_at is None:
            raise NothingDone(league, _("The clocks are already running."))
        pause, live = (
            Span(league.paused_at, timezone.now()),
            league.tournaments.filter(stage__in=stages.OPEN),
        )
        pauses.resume(Terms.objects.filter(tournament__league=league))
        _move_dates(league, [pause])
        # Outages already postpone invitations, so only the rest of the pause is added.
        own = gaps(outages.since(*pause), pause)
        unanswered = Invitation.objects.filter(entry__tournament__in=live, state="open")
        outages.move(unanswered, "expires_at", own)
        save(league, paused_at=None, dates_as_of=pause.end)
        audit(Act.LEAGUE_RESUMED, league, by, reason=reason)
        for tournament in live:
            announce("tournament.resumed", tournament)
            request_sweep(tournament)
        return league


def follow_outages(league: League) -> None:
    """Postpone the league's dates by the outages since the last call.

    Call it under the league's lock, before comparing any date with the present. It does nothing
    while the league is paused, since `resume` then moves the dates.
    """
    now = timezone.now()
    if league.paused_at is None and (lost := outages.since(league.dates_as_of, now)):
        _move_dates(league, lost)
        save(league, dates_as_of=now)


def due_dates(league: League) -> dict[str, QuerySet[Any]]:
    """Return each date field that a pause or an outage postpones, with the rows that hold it."""
    live = league.tournaments.filter(stage__in=stages.OPEN)
    return {
        "closes_at": live,
        "starts_at": live.filter(stage=Stage.ENTERING, in_person=False),
        "ends_at": Round.objects.filter(tournament__in=live, ended_at=None),
    }


def _move_dates(league: League, lost: list[Span]) -> None:
    for field, rows in due_dates(league).items():
        outages.move(rows, field, lost)
    live = league.tournaments.filter(stage__in=stages.OPEN)
    for span in lost:  # This time does not count as being idle.
        idle = Entry.objects.filter(tournament__in=live, active_at__lte=span.start)
        idle.update(**{name: F(name) + span.length for name in ("active_at", "warned_at")})

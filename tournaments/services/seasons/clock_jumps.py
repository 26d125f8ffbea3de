"""Correcting the dates of leagues after the system clock jumped forward and was set back."""

from datetime import datetime

from django.db.models import F

from games.clocks.clock_jumps import cap, move_back
from tournaments import stages
from tournaments.models import Entry, League, OpenTable, Result, Round, Tournament
from tournaments.services.core.locking import locked_league
from tournaments.services.seasons import timing


def correct(now: datetime) -> None:
    for pk in (
        League.objects.filter(dates_as_of__gt=now).order_by("pk").values_list("pk", flat=True)
    ):
        with locked_league(pk) as league:
            _move_dates_back(league, now)
    cap(League.objects.all(), now, "dates_as_of", "summarized_at", "paused_at")
    cap(Tournament.objects.all(), now, "alarm_at", "started_at", "closed_at", "signed_off_at")
    cap(Round.objects.all(), now, "opened_at", "ended_at")
    cap(Result.objects.filter(recorded_at__gt=now), now, "ended_at", "counted_at", "recorded_at")


def _move_dates_back(league: League, now: datetime) -> None:
    """Undo what `timing.follow_outages` moved for a time that is still in the future."""
    false_now, live = league.dates_as_of, league.tournaments.filter(stage__in=stages.OPEN)
    for field, rows in timing.due_dates(league).items():
        move_back(rows, field, false_now, now)
    opened_meanwhile = OpenTable.objects.filter(league=league, created_at__gt=now)
    move_back(opened_meanwhile, "closes_at", false_now, now)
    idle_since = {name: F(name) - (false_now - now) for name in ("active_at", "warned_at")}
    Entry.objects.filter(tournament__in=live).update(**idle_since)

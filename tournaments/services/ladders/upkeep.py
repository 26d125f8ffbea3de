"""The automatic work on a running ladder. The caller holds the league's lock."""

from datetime import timedelta

from django.utils import timezone

from tournaments import phrases
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Entry, Tournament
from tournaments.selectors import ladders
from tournaments.services.core import admission, rungs
from tournaments.services.core.notifications import tell_players

EVERY = timedelta(hours=1)
GRACE = timedelta(days=14)


def run(tournament: Tournament) -> None:
    rungs.seat_free(tournament)
    if tournament.ladder.idle_days:
        _remove_idle_players(tournament)


def _remove_idle_players(tournament: Tournament) -> None:
    """Warn idle players, and withdraw those who are still idle after `GRACE`.

    A player who is on holiday or waiting for a table is not idle.
    """
    now = timezone.now()
    since = now - timedelta(days=tournament.ladder.idle_days)
    on_holiday = tournament.entries.filter(pk__in=ladders.on_holiday(tournament))
    on_holiday.update(active_at=now, warned_at=None)
    idle = ladders.without_game(tournament).filter(active_at__lt=since, waits="")
    idle = idle.exclude(member__user__plays_as__gt="")  # A built-in bot is always ready.
    for entry in idle.filter(warned_at__lt=now - GRACE):
        admission.release(tournament, entry, None, phrases.IDLE)
    unwarned = list(idle.filter(warned_at=None).values_list("pk", flat=True))
    Entry.objects.filter(pk__in=unwarned).update(warned_at=now)
    tell_players(unwarned, ToPlayer.IDLE)

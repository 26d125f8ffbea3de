"""Measuring how fast a league's members move."""

from collections import defaultdict
from datetime import datetime
from statistics import fmean

from django.core.cache import cache

from games.models import LogEntry, Seat
from tournaments.models import League
from tournaments.pace import Looks, Pace

LATEST_TURNS = 5000
FEWEST_TURNS = 8  # Needed to measure one player.
FEWEST_IN_ALL = 100
KEPT_SECONDS = 3600


def of(league: League, looks: str = "") -> Pace:
    """Return the pace for `looks` if given, else the league's measured pace, else the default."""
    if not looks and (hours := by_player(league)):
        return Pace(tuple(sorted(hours.values())), is_measured=True)
    return Pace.of(Looks(looks or Looks.MIXED))


def by_player(league: League) -> dict[int, float]:
    """Return the mean hours per turn, by user id. Empty until enough turns have been played."""
    if (hours := cache.get(key := f"paces:{league.pk}")) is None and (hours := _measure(league)):
        cache.set(key, hours, KEPT_SECONDS)
    return dict(hours)


def _measure(league: League) -> dict[int, float]:
    logged = LogEntry.objects.filter(game__terms__of_league=league.pk).order_by("-pk")
    latest = list(logged.values_list("game", "seat", "at")[:LATEST_TURNS])
    if len(latest) < FEWEST_IN_ALL:
        return {}
    seats = Seat.objects.filter(game__in={game for game, _seat, _at in latest})
    players = {(game, at): who for game, at, who in seats.values_list("game", "index", "player")}
    waits, before = defaultdict[int, list[float]](list), dict[int, datetime]()
    for game, seat, at in reversed(latest):
        if game in before and (player := players.get((game, seat or 0))):
            waits[player].append((at - before[game]).total_seconds() / 3600)
        before[game] = at
    known = {player: fmean(each) for player, each in waits.items() if len(each) >= FEWEST_TURNS}
    # Wait until 90% are measured. Fast players get there first, and would skew the result.
    return known if len(known) * 10 >= len(waits) * 9 else {}

"""The sweep. It can run late, twice or in two workers at once, and leaves the same rows."""

import logging

from tournaments.models import Tournament
from tournaments.selectors import tables
from tournaments.services import results, standings
from tournaments.services.locking import locked_league

logger = logging.getLogger(__name__)


def run() -> None:
    """Record the games that have finished, and recompute the standings that are stale."""
    for league_id in _leagues_behind():
        try:
            with locked_league(league_id) as league:
                results.collect(league)
                standings.refresh(league)
        except Exception:
            logger.exception("Could not update the standings of league %s", league_id)


def _leagues_behind() -> list[int]:
    unrecorded = tables.unrecorded().values_list("tournament__league", flat=True)
    stale = Tournament.objects.filter(standings_stale=True).values_list("league", flat=True)
    return list(unrecorded.union(stale))

"""What people do unasked. Importing a module registers its whims."""

from tests.simulation.club.league.whims import (
    club,
    entries,
    fair_play,
    heats,
    ladders,
    messages,
    pace,
    players,
    results,
    rounds,
    seasons,
)
from tests.simulation.club.league.whims.choosing import Mood

__all__ = [
    "Mood",
    "club",
    "entries",
    "fair_play",
    "heats",
    "ladders",
    "messages",
    "pace",
    "players",
    "results",
    "rounds",
    "seasons",
]

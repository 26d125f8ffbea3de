"""What must hold of a season. Importing a module registers its checks."""

from tests.simulation.club.league.checks import (
    fairness,
    heats,
    pace,
    pages,
    schedules,
    series,
    standings,
    telling,
)
from tests.simulation.club.league.checks.judging import Broken, judge

__all__ = [
    "Broken",
    "fairness",
    "heats",
    "judge",
    "pace",
    "pages",
    "schedules",
    "series",
    "standings",
    "telling",
]

"""What must hold of a season. Importing a module registers its checks."""

from tests.simulation.club.league.checks import fairness, pace, pages, schedules, standings, telling
from tests.simulation.club.league.checks.judging import Broken, judge

__all__ = ["Broken", "fairness", "judge", "pace", "pages", "schedules", "standings", "telling"]

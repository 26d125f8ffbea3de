from datetime import datetime
from typing import Any, NamedTuple

from tests.simulation.club.checks import records

CHECKS = []


class Complaint(NamedTuple):
    """The trace shows what concerned this person and game, from `since` until `at`."""

    said: str
    at: datetime
    since: datetime | None = None
    person: Any = None
    game: int | None = None


def check(function):
    """For `function(club, turns)`, which yields a Complaint for each breach in a finished life."""
    CHECKS.append(function)
    return function


def complaints(club):
    turns = records.turns(club)
    return [(each.__name__, complaint) for each in CHECKS for complaint in each(club, turns)]

from tournaments.models.ladder import Challenge, Ladder, LadderStep
from tournaments.models.league import League, Member
from tournaments.models.table import MAX_REASON, Chair, Result, Score, Table
from tournaments.models.tournament import Entry, Standing, Tournament

__all__ = [
    "MAX_REASON",
    "Chair",
    "Challenge",
    "Entry",
    "Ladder",
    "LadderStep",
    "League",
    "Member",
    "Result",
    "Score",
    "Standing",
    "Table",
    "Tournament",
]

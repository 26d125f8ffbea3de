from tournaments.models.audit import Act, AuditLine
from tournaments.models.entry import Entry, Lot, Penalty, Standing
from tournaments.models.ladder import Challenge, Ladder, LadderStep
from tournaments.models.league import MAX_REASON, Announcement, League, Member
from tournaments.models.table import Chair, Dispute, Result, Round, Score, Table
from tournaments.models.tournament import Tournament

__all__ = [
    "MAX_REASON",
    "Act",
    "Announcement",
    "AuditLine",
    "Chair",
    "Challenge",
    "Dispute",
    "Entry",
    "Ladder",
    "LadderStep",
    "League",
    "Lot",
    "Member",
    "Penalty",
    "Result",
    "Round",
    "Score",
    "Standing",
    "Table",
    "Tournament",
]

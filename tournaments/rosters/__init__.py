"""Reading a list of players from a file or from pasted text, as people really save them."""

from tournaments.rosters.limits import MAX_BYTES, MAX_ROWS
from tournaments.rosters.reading import read, read_text
from tournaments.rosters.values import Player, Problem, Roster, Unreadable

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Player",
    "Problem",
    "Roster",
    "Unreadable",
    "read",
    "read_text",
]

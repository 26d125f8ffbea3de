"""Reading a list of people from pasted text or a spreadsheet. Start at `reading`."""

from splendor_site.core.lists.reading import read_sheets, read_text, sheet_of
from splendor_site.core.lists.values import (
    Choices,
    Column,
    Player,
    Problem,
    Question,
    Roster,
    Unreadable,
    Use,
)

__all__ = [
    "Choices",
    "Column",
    "Player",
    "Problem",
    "Question",
    "Roster",
    "Unreadable",
    "Use",
    "read_sheets",
    "read_text",
    "sheet_of",
]

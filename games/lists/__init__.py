"""Reading a list of people from text or from rows of cells, as people really write them."""

from games.lists.reading import read_sheets, read_text, sheet_of
from games.lists.values import Choices, Column, Player, Problem, Question, Roster, Unreadable, Use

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

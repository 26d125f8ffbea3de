"""The data types of the results importer."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from splendor_site.core.lists.values import Column, Problem, Question


class BadRow(ValueError):
    """One game cannot be read. It is reported as a problem, and the others are still read."""


class Use(StrEnum):
    DATE = auto()
    GAME = auto()  # Tells which rows belong together.
    PLAYER = auto()
    PLAYERS = auto()  # Several in one cell.
    WINNER = auto()
    RUNNER_UP = auto()  # Several such columns give places 2, 3 and 4.
    LOSER = auto()
    PLACE = auto()
    SCORE = auto()
    CARDS = auto()
    OWN_SCORE = auto()  # The column's heading is the player's name.
    OWN_PLACE = auto()
    DRAW = auto()
    TITLE = auto()  # The name of the board game. Only Splendor counts.
    SEASON = auto()
    LINK = auto()
    UNUSED = auto()


class Line(NamedTuple):
    """What a sheet says of one player of a game."""

    name: str
    place: int | None = None
    score: int | None = None
    cards: int | None = None


class Seat(NamedTuple):
    name: str
    place: int
    prestige: int | None = None


class Game(NamedTuple):
    row: int
    date: date | None  # None while a question about dates is open.
    seats: Sequence[Seat]  # The winner first.
    season: str = ""
    link: str = ""

    @property
    def places(self) -> dict[str, int]:
        return {seat.name: seat.place for seat in self.seats}


class History(NamedTuple):
    games: list[Game]
    problems: list[Problem]
    questions: list[Question]
    notes: list[str]
    columns: list[Column]
    header: int
    sheets: list[str]
    doubtful_date: str  # An example of a date whose day and month could be swapped, or "".

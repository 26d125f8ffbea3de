"""What a reading of results is made of, and returns."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from splendor_site.core.lists.values import Column, Problem, Question


class BadRow(ValueError):
    """This game cannot be read. The others can."""


class Use(StrEnum):
    DATE = auto()
    GAME = auto()  # Tells which rows belong together.
    PLAYER = auto()
    PLAYERS = auto()  # Several in one cell.
    WINNER = auto()
    RUNNER_UP = auto()  # Each comes after the one before it.
    LOSER = auto()
    PLACE = auto()
    SCORE = auto()
    CARDS = auto()
    OWN_SCORE = auto()  # Its heading is the player.
    OWN_PLACE = auto()
    DRAW = auto()
    TITLE = auto()  # Of the board game. Only Splendor counts.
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
    doubtful_date: str  # One whose day and month could be swapped, if nothing settles that.

"""What one game is worth to each of its players."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

POINTS_FOR_FIRST = 6


class Mark(NamedTuple):
    """A line of a score sheet."""

    prestige: int = 0
    cards: int = 0
    forfeit: bool = False


class Finish(NamedTuple):
    player: int
    place: int
    prestige: int = 0
    forfeit: bool = False


Finishes = Sequence[Finish]  # One game: a finish for each seat.


def places(marks: Sequence[Mark]) -> list[int]:
    """Most prestige, then fewest cards. Forfeits on one sheet share the last place."""
    merits = [(0, 0, 0) if mark.forfeit else (1, mark.prestige, -mark.cards) for mark in marks]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def points(finish: Finish, game: Finishes) -> Fraction:
    """From 6 down to 0 in even steps. A shared place takes the mean of those it covers."""
    if finish.forfeit:
        return Fraction(0)
    mean_place = finish.place + Fraction(_sharing(finish, game) - 1, 2)
    return POINTS_FOR_FIRST * (len(game) - mean_place) / (len(game) - 1)


def win_share(finish: Finish, game: Finishes) -> Fraction:
    won = finish.place == 1 and not finish.forfeit
    return Fraction(1, _sharing(finish, game)) if won else Fraction(0)


def prestige_index(finish: Finish, game: Finishes) -> Fraction:
    """Own prestige over the finishers' mean, so that 1 is par at a table of any size."""
    if finish.forfeit:
        return Fraction(0)
    finishers = [other.prestige for other in game if not other.forfeit]
    total = sum(finishers)
    return Fraction(finish.prestige * len(finishers), total) if total else Fraction(1)


def _sharing(finish: Finish, game: Finishes) -> int:
    return sum(other.place == finish.place for other in game)

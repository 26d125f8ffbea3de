"""The places and points of the players in one game."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

MOST_PRESTIGE = 22  # 14 before the last turn, then a card worth 5 and a noble.
MOST_CARDS = 90
CARDS_FOR_A_NOBLE = 8


class Mark(NamedTuple):
    """One player's score in a game. For a game played elsewhere, a figure may be unknown (None)."""

    prestige: int | None = 0
    cards: int | None = 0
    forfeit: bool = False


class Finish(NamedTuple):
    """One player's place and prestige in a game."""

    player: int
    place: int
    prestige: int = 0
    forfeit: bool = False


Finishes = Sequence[Finish]  # One game: a finish for each seat.


def places(marks: Sequence[Mark]) -> list[int]:
    """Return each seat's place: by most prestige, then by fewest cards. Forfeits share the last."""
    uncounted = {mark.prestige for mark in marks if mark.cards is None}

    def merit(mark: Mark) -> tuple[int, int, int]:
        cards = 0 if mark.prestige in uncounted else mark.cards or 0
        return (0, 0, 0) if mark.forfeit else (1, mark.prestige or 0, -cards)

    merits = [merit(mark) for mark in marks]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def is_possible(mark: Mark) -> bool:
    """Return whether so many cards, with nobles, can be worth so much prestige."""
    cards = MOST_CARDS if mark.cards is None else mark.cards
    nobles = 5 if cards >= CARDS_FOR_A_NOBLE else 0
    return (mark.prestige or 0) <= min(5 * cards + 3 * nobles, MOST_PRESTIGE)


class Scale(NamedTuple):
    """The points for each place by table size, and the points for a bye."""

    by_size: Mapping[int, Sequence[float]]
    bye: float

    def points(self, seats: int, place: int, sharing: int) -> Fraction:
        """Return the points of a place. Players who share it get the mean of the places covered."""
        return _mean(*self.by_size[seats][place - 1 : place - 1 + sharing])


USUAL_SCALE = Scale({2: (6, 0), 3: (6, 3, 0), 4: (6, 4, 2, 0)}, 3)


def points(finish: Finish, game: Finishes, scale: Scale = USUAL_SCALE) -> Fraction:
    if finish.forfeit:
        return Fraction(0)
    return scale.points(len(game), finish.place, sum(o.place == finish.place for o in game))


@lru_cache(maxsize=1000)
def exact(number: float) -> Fraction:
    """Return the number as it was typed, so that 0.1 is exactly a tenth."""
    return Fraction(str(number))


@lru_cache(maxsize=1000)
def _mean(*numbers: float) -> Fraction:
    return Fraction(sum(map(exact, numbers)), len(numbers))

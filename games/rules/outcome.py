"""How a game ended, and who placed where."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self


class Termination(StrEnum):
    PRESTIGE = "prestige"
    ALL_PASSED = "all_passed"
    ROUND_LIMIT = "round_limit"
    LAST_PLAYER = "last_player"
    STOPPED = "stopped"


class Score(NamedTuple):
    points: int
    cards: int


@dataclass(frozen=True, slots=True)
class Outcome:
    termination: Termination
    points: tuple[int, ...]
    cards: tuple[int, ...]
    places: tuple[int, ...]
    winners: tuple[int, ...]

    @classmethod
    def of(cls, termination: Termination, scores: Sequence[Score], departed: Sequence[int]) -> Self:
        """Rank the seats. `departed` lists those that left or got a stand-in, earliest first."""
        merits = [_merit(seat, score, departed) for seat, score in enumerate(scores)]
        places = tuple(1 + sum(other > merit for other in merits) for merit in merits)
        return cls(
            termination,
            points=tuple(score.points for score in scores),
            cards=tuple(score.cards for score in scores),
            places=places,
            winners=tuple(seat for seat, place in enumerate(places) if place == 1),
        )

    def to_json(self) -> dict[str, list[int]]:
        """The `result` of a record."""
        return {
            "points": list(self.points),
            "cards": list(self.cards),
            "winners": list(self.winners),
        }


def _merit(seat: int, score: Score, departed: Sequence[int]) -> tuple[int, int, int]:
    """Staying longest counts first, then most prestige, then fewest cards."""
    stayed = departed.index(seat) if seat in departed else len(departed)
    return stayed, score.points, -score.cards

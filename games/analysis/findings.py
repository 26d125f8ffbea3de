"""The figures of a review. A step is a number of log entries played: 0 is the opening."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, Self

TURNING_POINTS = 3
SLIGHT = 0.005  # A smaller loss would be shown as none.
FEWEST_MOVES = 5  # For an accuracy.


class Verdict(NamedTuple):
    """On the turn taken at a step. The chances are its player's, as far as they could see."""

    step: int
    seat: int
    better: str | None  # The best move, unless it was played.
    best: float
    played: float
    missed_win: bool
    helped: int | None = None  # The rival whose chances gained most by it,
    gift: float = 0  # and how much. At a table of three or four that can be more than the loss.
    standing: float = 1  # The share of the legal moves that were no better.

    @property
    def loss(self) -> float:
        return self.best - self.played


@dataclass(frozen=True)
class Findings:
    chances: list[list[float]]  # By step and seat.
    luck: list[list[float]]  # What the card drawn by the entry at each step did to those chances.
    verdicts: list[Verdict]  # None for a turn that left no choice.

    def verdict_at(self, step: int) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.step == step), None)

    @property
    def turning_points(self) -> list[Verdict]:
        """In the order of play. A win that was passed up counts before any other loss."""
        slips = [each for each in self.verdicts if each.missed_win or each.loss >= SLIGHT]
        slips.sort(key=lambda each: (each.missed_win, max(each.loss, each.gift)), reverse=True)
        return sorted(slips[:TURNING_POINTS])

    def luck_of(self, seat: int) -> float:
        return sum(draw[seat] for draw in self.luck)

    def accuracy(self, seat: int, unchosen: Collection[int] = ()) -> float | None:
        """How a seat's moves stood among its choices, in percent, but for `unchosen` steps.

        Losses alone would say more about how sharp the game was than about its player.
        """
        own = [each for each in self.verdicts if each.seat == seat and each.step not in unchosen]
        if len(own) < FEWEST_MOVES:
            return None
        return round(100 * fmean(each.standing * (1 - each.loss) for each in own), 1)

    def to_json(self) -> dict[str, Any]:
        """The stored form, so keys may only be added."""
        verdicts = [verdict._asdict() for verdict in self.verdicts]
        return {"chances": self.chances, "luck": self.luck, "verdicts": verdicts}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["chances"], data["luck"], [Verdict(**each) for each in data["verdicts"]])

"""The numbers in a game review. A step is a count of log entries played, so 0 is the opening."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple, Self

TURNING_POINTS = 3
SLIGHT = 0.005  # A smaller loss of winning chances would be displayed as zero.
NOTABLE = 0.02  # A turn that changed the chances by less is no turning point.
MISTAKE = 0.1  # A move that lost this much counts as a mistake.
FEWEST_MOVES = 5  # A seat with fewer rated moves gets no accuracy.


class Verdict(NamedTuple):
    """The engine's rating of one turn.

    `best` and `played` are the mover's winning chances after the best move and the played one,
    judged from what the mover could see.
    """

    step: int
    seat: int
    better: str | None  # The best move, unless it was played.
    best: float
    played: float
    missed_win: bool
    helped: int | None = None  # The rival whose chances gained most from the played move.
    gift: float = 0  # That rival's gain. With 3 or 4 players it can exceed the mover's loss.
    standing: float = 1  # The share of the legal moves that were no better.

    @property
    def loss(self) -> float:
        return self.best - self.played

    @property
    def weight(self) -> float:
        """How much the move changed, for its player or for the rival whom it helped."""
        return max(self.loss, self.gift)


@dataclass(frozen=True)
class Findings:
    chances: list[list[float]]  # Winning chances, by step and seat.
    luck: list[list[float]]  # What the card drawn by the entry at each step did to those chances.
    verdicts: list[Verdict]  # A turn with only one legal move has no verdict.

    def verdict_at(self, step: int) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.step == step), None)

    def without(self, steps: Collection[int]) -> Self:
        """Return the findings without the verdicts on these steps."""
        return replace(self, verdicts=[each for each in self.verdicts if each.step not in steps])

    @property
    def turning_points(self) -> list[Verdict]:
        """The three mistakes that mattered most, in the order of play."""
        return self.worst(TURNING_POINTS)

    def worst(self, most: int) -> list[Verdict]:
        """Return the worst mistakes in the order of play. Each seat's worst is chosen first."""
        slips = sorted(filter(self._mattered, self.verdicts), key=lambda each: -each.weight)
        worst_of = {each.seat: each for each in reversed(slips)}
        slips.sort(key=lambda each: each != worst_of[each.seat])
        return sorted(slips[:most])

    def _mattered(self, verdict: Verdict) -> bool:
        """Require a change both from the mover's view and in the chances with all hands open."""
        before, after = self.chances[verdict.step : verdict.step + 2]
        shift = max(abs(new - old) for old, new in zip(before, after, strict=True))
        return verdict.weight >= NOTABLE and shift >= SLIGHT

    def mistakes_of(self, seat: int) -> int:
        return sum(each.seat == seat and each.loss >= MISTAKE for each in self.verdicts)

    def luck_of(self, seat: int) -> float:
        return sum(draw[seat] for draw in self.luck)

    def accuracy(self, seat: int, unchosen: Collection[int] = ()) -> float | None:
        """Return the seat's accuracy in percent, or None if it has too few rated moves.

        The steps in `unchosen` are ignored. Each move counts by its rank among the legal moves as
        well as by its loss, since losses alone would mostly measure how sharp the game was.
        """
        own = [each for each in self.verdicts if each.seat == seat and each.step not in unchosen]
        if len(own) < FEWEST_MOVES:
            return None
        return round(100 * fmean(each.standing * (1 - each.loss) for each in own), 1)

    def to_json(self) -> dict[str, Any]:
        """Return the form that is stored in the database. Never rename or remove a key."""
        verdicts = [verdict._asdict() for verdict in self.verdicts]
        return {"chances": self.chances, "luck": self.luck, "verdicts": verdicts}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["chances"], data["luck"], [Verdict(**each) for each in data["verdicts"]])

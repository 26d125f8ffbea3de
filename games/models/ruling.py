"""A league's ruling on a game, which is stored as JSON in `Game.stored_ruling`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from games import rules
from splendor_site.core import phrases


class Ruling(NamedTuple):
    """A result that a league has set in place of a finished game's own."""

    # For each seat its place, prestige, cards, and whether it forfeits. Empty for a void game.
    scores: Sequence[tuple[int, int, int, bool]]
    reason: phrases.Text = ""
    is_reported: bool = False  # The players reported it, having played the game elsewhere.

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored)._replace(reason=phrases.from_json(stored["reason"]))

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"reason": phrases.to_json(self.reason)}

    @property
    def is_void(self) -> bool:
        return not self.scores

    @property
    def is_order_only(self) -> bool:
        """Whether the ruling gives only places. Its prestige and cards are then stored as zeros."""
        return bool(self.scores) and not any(any(figures) for _place, *figures in self.scores)

    def over(self, outcome: rules.Outcome) -> rules.Outcome:
        """Return the outcome with this ruling applied."""
        if self.is_void:
            return replace(outcome, places=(1,) * len(outcome.places), winners=())
        places, points, cards, forfeits = zip(*self.scores, strict=True)
        winners = tuple(at for at, place in enumerate(places) if place == 1 and not forfeits[at])
        return replace(outcome, places=places, points=points, cards=cards, winners=winners)

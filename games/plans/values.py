"""A plan is a sequence of steps. Each step lists choices, and the first legal one is played."""

from dataclasses import dataclass, replace
from typing import Self

from games import rules

MOST_CHOICES, MOST_STEPS = 8, 8
NEAR_THE_END = 12


@dataclass(frozen=True, slots=True)
class SaveFor:
    """Take gems for as many turns as the card needs, and then buy it."""

    card: rules.Card


Choice = rules.Move | SaveFor
Step = tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[Step, ...] = ()
    stop_at: int | None = None  # It ends once anyone has this much prestige.

    def __bool__(self) -> bool:
        return bool(self.steps)

    def __str__(self) -> str:
        """Return the plan as a player would type it, without `stop_at`."""
        return " then ".join(" else ".join(step) for step in self.written)

    @property
    def written(self) -> list[list[str]]:
        """The text of each choice, by step. This is what a seat stores."""
        return [[write_choice(choice) for choice in step] for step in self.steps]

    @property
    def is_long(self) -> bool:
        """Whether it may run over several turns."""
        saves = any(isinstance(choice, SaveFor) for step in self.steps for choice in step)
        return saves or len(self.steps) > 1

    @property
    def guarded(self) -> Self:
        """The plan, limited to stop at 12 prestige if it may run over several turns."""
        return self.stopping_by(NEAR_THE_END) if self.is_long else self

    @property
    def without_last_step(self) -> Self:
        return replace(self, steps=self.steps[:-1])

    def stopping_by(self, prestige: int | None) -> Self:
        """Return the plan with the lower of this prestige limit and its own."""
        return replace(self, stop_at=min(filter(None, [self.stop_at, prestige]), default=None))

    def then(self, choice: Choice) -> Self:
        """Return the plan with a new last step."""
        return replace(self, steps=(*self.steps, (choice,)))

    def otherwise(self, choice: Choice) -> Self:
        """Return the plan with one more choice in its last step."""
        return replace(self, steps=(*self.steps[:-1], (*self.steps[-1], choice)))

    def is_stopped_by(self, view: rules.View) -> bool:
        points = max(hand.points for hand in view.hands if not hand.left)
        return self.stop_at is not None and points >= self.stop_at


def write_choice(choice: Choice) -> str:
    return f"save for {choice.card.id}" if isinstance(choice, SaveFor) else rules.write_move(choice)

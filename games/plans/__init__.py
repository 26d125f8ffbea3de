"""Plans: moves that a player chooses in advance for their coming turns.

What is exported here is pure, and sees only that seat's view. `services` stores and plays plans.
"""

from games.plans.deciding import HandedBack, decide
from games.plans.projection import project, saving_obstacle
from games.plans.reading import of_choices, read, saves
from games.plans.validation import check
from games.plans.values import (
    MOST_CHOICES,
    MOST_STEPS,
    NEAR_THE_END,
    Choice,
    Plan,
    SaveFor,
    Step,
    write_choice,
)

__all__ = [
    "MOST_CHOICES",
    "MOST_STEPS",
    "NEAR_THE_END",
    "Choice",
    "HandedBack",
    "Plan",
    "SaveFor",
    "Step",
    "check",
    "decide",
    "of_choices",
    "project",
    "read",
    "saves",
    "saving_obstacle",
    "write_choice",
]

"""Plans for a seat's coming turns, as pure values. They see only that seat's view."""

from games.plans.deciding import HandedBack, decide
from games.plans.projection import foresee, saving_obstacle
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
    "foresee",
    "of_choices",
    "read",
    "saves",
    "saving_obstacle",
    "write_choice",
]

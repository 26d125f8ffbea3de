"""The master's study of a finished game. Like its move, it loads the engine only when called."""

from collections.abc import Sequence
from itertools import accumulate

from games import rules
from games.analysis import Findings, Riddle


def study(
    opening: rules.Position, entries: Sequence[rules.Entry], first: int
) -> tuple[Findings, Riddle | None]:
    """The review from step `first` on, and a puzzle if the game holds one."""
    from games.engine import puzzling, reviewing  # noqa: PLC0415 - as in `master`

    positions = list(accumulate(entries, rules.apply, initial=opening))
    return reviewing.review(opening, entries, first), puzzling.first_riddle(positions[first:])

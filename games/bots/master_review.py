"""Review a finished game with the master bot's engine, which is imported only when called."""

from collections.abc import Sequence
from itertools import accumulate

from games import rules
from games.analysis import Findings, Problem


def study(
    opening: rules.Position, entries: Sequence[rules.Entry], first: int
) -> tuple[Findings, Problem | None]:
    """Return the review from step `first` on, and a puzzle if the game contains one."""
    from games.engine import puzzling, reviewing  # noqa: PLC0415 - as in `master`

    positions = list(accumulate(entries, rules.apply, initial=opening))
    return reviewing.review(opening, entries, first), puzzling.first_problem(positions[first:])

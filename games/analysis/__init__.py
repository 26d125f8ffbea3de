"""Analysis of a finished game: reviews, puzzles and reshuffles. See docs/engine.md."""

from games.analysis.findings import Findings, Verdict
from games.analysis.puzzles import Problem
from games.analysis.reshuffling import is_open, reshuffled

__all__ = ["Findings", "Problem", "Verdict", "is_open", "reshuffled"]

"""Ranking by points. Each tie-break is given the players who are still level, and scores them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from tournaments.scoring.tallies import Tally

Tallies = Mapping[int, Tally]
Criterion = Callable[[Sequence[int], Tallies], list[Fraction]]


class Ranked(NamedTuple):
    rank: int
    player: int


def points(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    return [tallies[player].points for player in level]


def wins(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    return [tallies[player].wins for player in level]


def prestige_index(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    return [tallies[player].prestige_index for player in level]


def opponents_strength(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    """A mean over every seat faced, since a sum would penalise small tables."""

    def strength(player: int) -> Fraction:
        faced = tallies[player].faced
        total = sum(tallies[other].points_per_game * times for other, times in faced.items())
        return Fraction(total, faced.total() or 1)

    return [strength(player) for player in level]


def head_to_head(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    """Separates nobody unless all of them have met."""
    if not all(tallies[one].faced[other] for one, other in combinations(level, 2)):
        return [Fraction(0)] * len(level)
    return [Fraction(sum(tallies[one].lead_over[other] for other in level)) for one in level]


TIE_BREAKS: tuple[Criterion, ...] = (wins, prestige_index, opponents_strength, head_to_head)


def rank(tallies: Tallies, tie_breaks: Sequence[Criterion] = TIE_BREAKS) -> list[Ranked]:
    """Best first. Those whom nothing separates share a rank, as in 1, 2, 2, 4."""
    ranked: list[Ranked] = []
    for level in _separate(list(tallies), [points, *tie_breaks], tallies):
        shared = len(ranked) + 1
        ranked += [Ranked(shared, player) for player in level]
    return ranked


def _separate(
    level: list[int], criteria: Sequence[Criterion], tallies: Tallies
) -> Iterator[list[int]]:
    if len(level) <= 1 or not criteria:
        yield level
        return
    merit = dict(zip(level, criteria[0](level, tallies), strict=True)).__getitem__
    for _, still_level in groupby(sorted(level, key=merit, reverse=True), key=merit):
        yield from _separate(list(still_level), criteria[1:], tallies)

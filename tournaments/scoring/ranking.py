"""Ranking players by points and tie-breaks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from tournaments.scoring.tallies import Tally

Tallies = Mapping[int, Tally]


class Criterion(NamedTuple):
    """A tie-break. `merits` scores the players who are still tied, and higher is better."""

    name: str
    merits: Callable[[Sequence[int], Tallies], list[Fraction]]


class Ranked(NamedTuple):
    rank: int
    player: int
    decided_by: str = ""  # The last tie-break that set them apart from someone, if any did.


def _own(figure: str) -> Criterion:
    return Criterion(figure, lambda level, tallies: [getattr(tallies[p], figure) for p in level])


def _opponents_strength(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    """Return the mean of the opponents' points per game. A sum would penalise small tables."""

    def strength(player: int) -> Fraction:
        faced = tallies[player].faced
        total = sum(tallies[other].points_per_game * times for other, times in faced.items())
        return Fraction(total, faced.total() or 1)

    return [strength(player) for player in level]


def _head_to_head(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
    """Return each player's lead over the others, or all zeros unless every pair has met."""
    if not all(tallies[one].faced[other] for one, other in combinations(level, 2)):
        return [Fraction(0)] * len(level)
    return [Fraction(sum(tallies[one].lead_over[other] for other in level)) for one in level]


POINTS = _own("points")
MOST_WINS = _own("wins")._replace(name="")  # It has no name, since it comes before the points.
TIE_BREAKS = (  # The usual ones.
    _own("wins"),
    _own("prestige_index"),
    Criterion("opponents_strength", _opponents_strength),
    Criterion("head_to_head", _head_to_head),
)
BY_NAME = {criterion.name: criterion for criterion in (*TIE_BREAKS, _own("percent_of_winner"))}


def at_least_wins(count: int) -> Criterion:
    """Return the criterion that puts players with so many wins first. A shared win counts."""
    return Criterion(
        "", lambda level, tallies: [Fraction(tallies[p].firsts >= count) for p in level]
    )


def winners_first(winners: Sequence[Sequence[int]]) -> Criterion:
    """Return the criterion that puts each table's winner first, then those tied for a table."""
    merit = {player: 2 if len(tied) == 1 else 1 for tied in winners for player in tied}
    return Criterion("", lambda level, _all: [Fraction(merit.get(p, 0)) for p in level])


def settled_by(name: str, places: Mapping[int, int]) -> Criterion:
    """Return the tie-break for a play-off or a lot.

    It applies only if all tied players took part.
    """

    def merits(level: Sequence[int], tallies: Tallies) -> list[Fraction]:
        counts = all(player in places for player in level)
        return [Fraction(-places[player] if counts else 0) for player in level]

    return Criterion(name, merits)


def rank(
    tallies: Tallies,
    tie_breaks: Sequence[Criterion] = TIE_BREAKS,
    *,
    among: Sequence[int] | None = None,
    before_points: Sequence[Criterion] = (),
) -> list[Ranked]:
    """Return the players, best first. Those who stay tied share a rank, as in 1, 2, 2, 4."""
    ranked: list[Ranked] = []
    players = list(tallies if among is None else among)
    for level, decided_by in _separate(players, [*before_points, POINTS, *tie_breaks], tallies, ""):
        shared = len(ranked) + 1
        ranked += [Ranked(shared, player, decided_by) for player in level]
    return ranked


def _separate(
    level: list[int], criteria: Sequence[Criterion], tallies: Tallies, decided_by: str
) -> Iterator[tuple[list[int], str]]:
    if len(level) <= 1 or not criteria:
        yield level, decided_by
        return
    criterion, *rest = criteria
    # The float makes most comparisons quick, and the fraction decides where floats are equal.
    merits = ((float(merit), merit) for merit in criterion.merits(level, tallies))
    merit = dict(zip(level, merits, strict=True)).__getitem__
    groups = [list(group) for _, group in groupby(sorted(level, key=merit, reverse=True), merit)]
    if len(groups) > 1 and criterion is not POINTS:
        decided_by = criterion.name
    for still_level in groups:
        yield from _separate(still_level, rest, tallies, decided_by)

"""Pairwise Elo ratings. They are zero-sum, and an organizer can check them in a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from tournaments.scoring.finishes import Finishes

FIRST_RATING = 1500.0
K = 32


class Start(NamedTuple):
    """A rating that a player starts from, in place of `FIRST_RATING`."""

    rating: float
    games_included: int = 0  # The rating already includes the games before this index.


def rate(before: Sequence[float], places: Sequence[int]) -> list[float]:
    """Return the ratings after one game, in which each pair of seats counts as a match."""
    after = list(before)
    for one, other in combinations(range(len(before)), 2):
        expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 400))
        scored = 0.5 if places[one] == places[other] else float(places[one] < places[other])
        gain = K / (len(before) - 1) * (scored - expected)
        after[one] += gain
        after[other] -= gain
    return after


def ratings(games: Iterable[Finishes], starts: Mapping[int, Start] = {}) -> dict[int, float]:
    """Return everyone's rating after these games, which are given in the order that they ended.

    `starts` has the players who do not start from `FIRST_RATING`.
    """
    current = {player: start.rating for player, start in starts.items()}
    for index, game in enumerate(games):
        _count(index, game, current, starts)
    return current


def rating_history(
    games: Iterable[Finishes], players: Iterable[int], starts: Mapping[int, Start] = {}
) -> dict[int, list[float]]:
    """Return each of these players' first rating, and their rating after each of their games."""
    current = {player: start.rating for player, start in starts.items()}
    history = {player: [current.get(player, FIRST_RATING)] for player in players}
    for index, game in enumerate(games):
        for player in _count(index, game, current, starts):
            if player in history:
                history[player].append(current[player])
    return history


def _count(
    index: int, game: Finishes, current: dict[int, float], starts: Mapping[int, Start]
) -> list[int]:
    players = [finish.player for finish in game]
    before = [current.get(player, FIRST_RATING) for player in players]
    after = zip(players, rate(before, [finish.place for finish in game]), strict=True)
    current.update((p, r) for p, r in after if p not in starts or index >= starts[p].games_included)
    return players

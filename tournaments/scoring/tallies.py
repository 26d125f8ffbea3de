"""Adding up each player's games. Fractions are slow, so they are computed only on demand."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from tournaments.scoring.finishes import USUAL_SCALE, Finishes, Scale, exact

Placing = tuple[int, int, int]  # Seats at the table, the place, and how many share it.


class Tally:
    """One player's totals in a season."""

    def __init__(self, scale: Scale = USUAL_SCALE) -> None:
        self.scale = scale
        self.byes = 0
        self.penalty = Fraction(0)
        self.games: list[tuple[int, Finishes]] = []  # Each with the player's seat.
        # Both cover only the games that they did not forfeit.
        self.placings: list[Placing] = []
        self.indexes: list[tuple[int, int]] = []  # Prestige indexes, as numerator and denominator.

    @property
    def played(self) -> int:
        return len(self.games)

    @property
    def won(self) -> int:
        return sum(n for (_, place, sharing), n in self._counts if place == sharing == 1)

    @property
    def drawn(self) -> int:
        """The number of games in which they shared the first place."""
        return sum(n for (_, place, sharing), n in self._counts if place == 1 < sharing)

    @property
    def firsts(self) -> int:
        return self.won + self.drawn

    @property
    def lost(self) -> int:
        return self.played - self.firsts

    @cached_property
    def points(self) -> Fraction:
        return self._game_points + exact(self.scale.bye) * self.byes - self.penalty

    @property
    def wins(self) -> Fraction:
        return _total([(n, sharing) for (_, place, sharing), n in self._counts if place == 1])

    @property
    def prestige_index(self) -> Fraction:
        """The mean of their prestige divided by each table's mean, so 1 is par at any size."""
        return _total(self.indexes) / (self.played or 1)

    @property
    def percent_of_winner(self) -> Fraction:
        """The mean of their prestige divided by each winner's, so 1 is the best."""
        shares = []
        for seat, game in self.games:
            if not game[seat].forfeit:
                best = max(each.prestige for each in game if not each.forfeit)
                shares.append((game[seat].prestige, best) if best else (1, 1))
        return _total(shares) / (self.played or 1)

    @cached_property
    def points_per_game(self) -> Fraction:
        """The mean over games that they finished, so a forfeit does not weaken their opponents."""
        return self._game_points / (len(self.placings) or 1)

    @cached_property
    def faced(self) -> Counter[int]:
        return Counter(o.player for seat, game in self.games for o in game if o is not game[seat])

    @cached_property
    def lead_over(self) -> Counter[int]:
        """For each opponent, the times placed above them minus the times placed below."""
        lead: Counter[int] = Counter()
        for seat, game in self.games:
            own = game[seat].place
            for other in game:
                lead[other.player] += (own < other.place) - (own > other.place)
        return lead

    @cached_property
    def _counts(self) -> list[tuple[Placing, int]]:
        return list(Counter(self.placings).items())

    @cached_property
    def _game_points(self) -> Fraction:
        each = ((self.scale.points(*placing), n) for placing, n in self._counts)
        return _total([(points.numerator * n, points.denominator) for points, n in each])


def tally(
    players: Iterable[int],
    games: Iterable[Finishes],
    byes: Iterable[int] = (),
    penalties: Mapping[int, Fraction] = {},
    scale: Scale = USUAL_SCALE,
) -> dict[int, Tally]:
    """Return a tally for each of `players`, and for anyone else in these games."""
    tallies = defaultdict(lambda: Tally(scale), {player: Tally(scale) for player in players})
    for game in games:
        places = [finish.place for finish in game]
        scores = [finish.prestige for finish in game if not finish.forfeit]
        total = sum(scores)
        for seat, (player, place, prestige, forfeit) in enumerate(game):
            own = tallies[player]
            own.games.append((seat, game))
            if not forfeit:
                own.placings.append((len(game), place, places.count(place)))
                own.indexes.append((prestige * len(scores), total) if total else (1, 1))
    for player in byes:
        tallies[player].byes += 1
    for player, penalty in penalties.items():
        tallies[player].penalty = penalty
    return dict(tallies)


def _total(ratios: list[tuple[int, int]]) -> Fraction:
    common = math.lcm(*(denominator for _, denominator in ratios))
    return Fraction(sum(above * (common // below) for above, below in ratios), common)

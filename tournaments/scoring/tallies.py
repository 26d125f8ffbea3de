"""Adding up each player's games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from tournaments.scoring.finishes import Finish, Finishes, points, prestige_index, win_share

POINTS_FOR_BYE = 3


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    drawn: int = 0  # Shared the first place.
    forfeited: int = 0
    byes: int = 0
    game_points: Fraction = Fraction(0)
    wins: Fraction = Fraction(0)
    index_total: Fraction = Fraction(0)
    faced: Counter[int] = field(default_factory=Counter)
    lead_over: Counter[int] = field(default_factory=Counter)  # Times above, less times below.

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def points(self) -> Fraction:
        return self.game_points + POINTS_FOR_BYE * self.byes

    @property
    def prestige_index(self) -> Fraction:
        return self.index_total / (self.played or 1)

    @property
    def points_per_game(self) -> Fraction:
        """Over the games they finished, so that a forfeit does not weaken their opponents."""
        return self.game_points / (self.played - self.forfeited or 1)

    def add(self, finish: Finish, game: Finishes) -> None:
        share = win_share(finish, game)
        self.played += 1
        self.won += share == 1
        self.drawn += 0 < share < 1
        self.forfeited += finish.forfeit
        self.wins += share
        self.game_points += points(finish, game)
        self.index_total += prestige_index(finish, game)
        for other in game:
            if other.player != finish.player:
                above, below = finish.place < other.place, finish.place > other.place
                self.faced[other.player] += 1
                self.lead_over[other.player] += above - below


def tally(
    players: Iterable[int], games: Iterable[Finishes], byes: Iterable[int] = ()
) -> dict[int, Tally]:
    """A tally for each of `players`, and for anyone else who has played."""
    tallies = defaultdict(Tally, {player: Tally() for player in players})
    for game in games:
        for finish in game:
            tallies[finish.player].add(finish, game)
    for player in byes:
        tallies[player].byes += 1
    return dict(tallies)

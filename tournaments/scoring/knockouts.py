"""Who goes on in a knockout, and the order that it leaves."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tournaments.scoring.finishes import Finishes
from tournaments.scoring.ranking import Ranked


class Match(NamedTuple):
    players: Sequence[int]  # One alone has a bye.
    advancing: int
    finishes: Finishes | None  # None until it has a result; empty if that is void.

    def through(self, seeds: Mapping[int, int], gone: Collection[int] = ()) -> list[int]:
        """The best placed go on, the better seed among equals. One who forfeits never does."""
        finishes = {finish.player: finish for finish in self.finishes or ()}
        able = [p for p in self.players if not (p in gone or (finishes and finishes[p].forfeit))]
        able.sort(key=lambda player: (finishes[player].place if finishes else 0, seeds[player]))
        return able[: self.advancing]


def after_knockout(base: Sequence[Ranked], rounds: Sequence[Sequence[Match]]) -> list[Ranked]:
    """The further one came the better, then by the place at one's last table, then by seed.

    `base` is the order of the seeds. Those who missed the cut keep their rank in it.
    """
    seeds = {row.player: seed for seed, row in enumerate(base)}
    reached: dict[int, tuple[int, int]] = {}
    for depth, matches in enumerate(rounds):
        for match in matches:
            places = {f.player: f.place + f.forfeit * 4 for f in match.finishes or ()}
            through = match.through(seeds) if places or len(match.players) == 1 else match.players
            for player in match.players:
                reached[player] = (-depth - (player in through), places.get(player, 0))
    order = sorted(reached, key=lambda player: (reached[player], seeds[player]))
    ranked = [Ranked(rank, player, "knockout") for rank, player in enumerate(order, 1)]
    ranks: dict[int, int] = {}
    for row in base:
        if row.player not in reached:
            ranked.append(row._replace(rank=ranks.setdefault(row.rank, len(ranked) + 1)))
    return ranked

"""Splitting players into divisions, and seating a ladder's players by rung."""

from collections.abc import Callable, Mapping, Sequence
from heapq import nsmallest
from itertools import combinations

from tournaments.pairing.rounds import Table, chunks

NEAREST = 12


def divide(seeded: Sequence[int], division_size: int) -> list[Table]:
    """Return divisions of nearly equal size, the top one first."""
    count = max(min(round(len(seeded) / division_size), len(seeded) // 2), 1)
    size, larger = divmod(len(seeded), count)
    return chunks(seeded, [size + (index < larger) for index in range(count)])


def nearest(
    free: Mapping[int, int], sizes: Sequence[int], reach: int, allowed: Callable[[Table], bool]
) -> list[Table]:
    """Return tables of these sizes, of players at most `reach` rungs apart.

    `free` maps players to rungs. Each in turn gets the nearest opponents that are `allowed`. A
    player who fits at no table is left out.
    """
    waiting, tables = dict(free), list[Table]()

    def company(player: int, size: int) -> Table | None:
        near = nsmallest(NEAREST, waiting, key=lambda other: abs(free[other] - free[player]))
        options = (
            sorted((player, *rest), key=free.__getitem__) for rest in combinations(near, size - 1)
        )
        close = (tuple(each) for each in options if free[each[-1]] - free[each[0]] <= reach)
        return next(filter(allowed, close), None)

    for player in free:
        if waiting.pop(player, None) and len(tables) < len(sizes):
            tables += filter(None, [table := company(player, sizes[len(tables)])])
            for seated in table or ():
                waiting.pop(seated, None)
    return tables

"""The `Round` value, table sizes, and counts over earlier rounds."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice
from typing import NamedTuple

Table = tuple[int, ...]  # In seat order.
Pairs = Collection[frozenset[int]]


class Round(NamedTuple):
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()

    @classmethod
    def of(cls, groups: Iterable[Sequence[int]]) -> "Round":
        """Build a round from groups of players. A group of one has a bye."""
        kept = sorted(map(tuple, groups), key=lambda group: len(group) == 1)
        return cls(tuple(g for g in kept if len(g) > 1), tuple(g[0] for g in kept if len(g) == 1))

    @property
    def groups(self) -> list[Table]:
        return [*self.tables, *((player,) for player in self.byes)]


def table_sizes(players: int, size: int) -> list[int]:
    """Return the table sizes for so many players, the largest first.

    Tables of three and four are mixed, so with a `size` above two only five players need a bye.
    """
    if size == 2 or players < 3:
        return [2] * (players // 2)
    if players == 5:
        return [4]
    if size == 4:
        threes = -players % 4
        return [4] * ((players - 3 * threes) // 4) + [3] * threes
    fours = players % 3
    return [4] * fours + [3] * ((players - 4 * fours) // 3)


def chunks(players: Sequence[int], sizes: Iterable[int]) -> list[Table]:
    """Split the players in order into tables of these sizes. Those left over are groups of one."""
    rest = iter(players)
    return [tuple(islice(rest, size)) for size in sizes] + [(player,) for player in rest]


def pairs_at(tables: Iterable[Sequence[int]]) -> list[frozenset[int]]:
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def is_odd_one(group: Sequence[int], size: int) -> bool:
    """Return whether the group is a bye, or a table of another size than `size`."""
    return len(group) != size


class History:
    """How often each pair has met, and each player has had a bye, an odd table or each seat."""

    def __init__(self, rounds: Iterable[Round], size: int) -> None:
        rounds = list(rounds)
        tables = [table for each in rounds for table in each.tables]
        self.met = Counter(pairs_at(tables))
        self.byes = Counter(player for each in rounds for player in each.byes)
        self.odd_tables = Counter(p for table in tables if is_odd_one(table, size) for p in table)
        self.seats = [Counter(t[seat] for t in tables if seat < len(t)) for seat in range(4)]

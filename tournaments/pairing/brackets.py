"""Pairing the rounds of a knockout."""

import random
from collections.abc import Sequence
from itertools import cycle

from tournaments.pairing import seats
from tournaments.pairing.rounds import History, Pairs, Round, table_sizes
from tournaments.pairing.search import Search

BUDGET = 20_000


def advancing(at_table: int, size: int, advance: int) -> int:
    """Return how many players advance from a table. At least one is always eliminated."""
    return 1 if size == 2 else max(min(advance, at_table - 1), 1)


def knockout(
    seeded: Sequence[int], size: int, *, seed: int, played: Sequence[Round] = (), apart: Pairs = ()
) -> Round:
    """Pair one round. The best seeds get the byes, and meet each other as late as possible."""
    return by_seed(seeded, _sizes(len(seeded), size), size, seed=seed, played=played, apart=apart)


def by_seed(
    seeded: Sequence[int],
    sizes: Sequence[int],
    size: int,
    *,
    seed: int,
    played: Sequence[Round] = (),
    apart: Pairs = (),
) -> Round:
    """Fill tables of these sizes, with the best seeds at different tables or with the byes."""
    resting = len(seeded) - sum(sizes)
    start, history = Round.of(snake(seeded[resting:], sizes[::-1])), History(played, size)
    history.odd_tables.clear()  # Here the seeding decides who sits at a small table.
    rng = random.Random(seed)
    tables = Search([start], size, history, apart, rng).run(BUDGET)[1][0].tables
    drawn = Round(tuple(tuple(rng.sample(t, len(t))) for t in tables), tuple(seeded[:resting]))
    return seats.balanced([drawn], history)[0]


def knockout_rounds(players: int, size: int, advance: int) -> int:
    return len(knockout_tables(players, size, advance))


def knockout_tables(players: int, size: int, advance: int = 1) -> list[int]:
    """Return the number of tables in each round."""
    return [len(sizes) for _field, sizes in knockout_fields(players, size, advance)]


def knockout_fields(players: int, size: int, advance: int = 1) -> list[tuple[int, list[int]]]:
    """Return the number of players in each round, with the sizes of its tables."""
    if not (sizes := _sizes(players, size)):
        return []
    going_on = players - sum(each - advancing(each, size, advance) for each in sizes)
    later = [] if sizes == [players] else knockout_fields(going_on, size, advance)
    return [(players, sizes), *later]


def snake(seeded: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Distribute the seeds over the tables in snake order. Those left over are groups of one."""
    tables: list[list[int]] = [[] for _ in sizes]
    turns = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for player in seeded[: sum(sizes)]:
        tables[next(at for at in turns if len(tables[at]) < sizes[at])].append(player)
    return tables + [[player] for player in seeded[sum(sizes) :]]


def _sizes(players: int, size: int) -> list[int]:
    if size > 2 or players < 2:
        return table_sizes(players, size)
    return [2] * (players - (1 << (players - 1).bit_length() - 1))  # Down to a power of two.

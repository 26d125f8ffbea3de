"""Choosing the seat order at tables whose players are already decided."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from tournaments.pairing.rounds import History, Round


def balanced(rounds: Sequence[Round], history: History) -> list[Round]:
    """Reorder each table to spread the first seat as evenly as possible, then the second, etc."""
    tables = [list(table) for each in rounds for table in each.tables]
    for seat in range(3):
        _share([table for table in tables if len(table) > seat], seat, history.seats[seat].copy())
    ordered = iter(tables)
    return [
        each._replace(tables=tuple(tuple(next(ordered)) for _ in each.tables)) for each in rounds
    ]


def _share(tables: list[list[int]], seat: int, had: Counter[int]) -> None:
    held: dict[int, list[list[int]]] = defaultdict(list)
    for table in tables:
        _give(table, seat, min(table[seat:], key=had.__getitem__))
        had[table[seat]] += 1
        held[table[seat]].append(table)
    passing = True
    while passing:
        passing, barren = False, set[int]()
        for player in sorted(held, key=had.__getitem__, reverse=True):
            passing |= _pass_on(player, seat, had, held, barren)


def _pass_on(
    giver: int, seat: int, had: Counter[int], held: dict[int, list[list[int]]], seen: set[int]
) -> bool:
    """Pass the seat along a chain of tables to a player who has had it at least two times fewer.

    Returns whether there was such a player.
    """
    reached: dict[int, list[int]] = {}
    queue = deque([] if giver in seen else [giver])
    seen.add(giver)
    while queue:
        for table in held[queue.popleft()]:
            for player in set(table[seat:]) - seen:
                seen.add(player)
                reached[player] = table
                queue.append(player)
                if had[player] < had[giver] - 1:
                    had.update({giver: -1, player: 1})
                    _shift(player, seat, reached, held)
                    return True
    return False


def _shift(
    taker: int, seat: int, reached: dict[int, list[int]], held: dict[int, list[list[int]]]
) -> None:
    while table := reached.get(taker):
        giver = table[seat]
        held[giver] = [other for other in held[giver] if other is not table]
        held[taker].append(table)
        _give(table, seat, taker)
        taker = giver


def _give(table: list[int], seat: int, player: int) -> None:
    table[table.index(player)], table[seat] = table[seat], player

"""Choosing the seat order at tables whose players are already decided."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

import rustworkx

from tournaments.pairing.rounds import History, Round

Cycle = tuple[int, int]  # A player, and which run of `size` of their games it is.


def balanced(rounds: Sequence[Round], history: History) -> list[Round]:
    """Reorder each table to spread the first seat as evenly as possible, then the second, etc."""
    tables = [list(table) for each in rounds for table in each.tables]
    for seat in range(3):
        _share([table for table in tables if len(table) > seat], seat, history.seats[seat].copy())
    ordered = iter(tables)
    return [
        each._replace(tables=tuple(tuple(next(ordered)) for _ in each.tables)) for each in rounds
    ]


def rotated(rounds: Sequence[Round], size: int) -> list[Round]:
    """Reorder each table so that nobody has a seat again before they have had the other seats.

    Seats are given out from the last, each by a matching of tables to players. By König's theorem
    that succeeds, unless smaller tables leave too few of the last seats.
    """
    games, unseated = Counter[int](), list[list[Cycle]]()
    for table in (table for each in rounds for table in each.tables):
        unseated.append([(player, games[player] // size) for player in table])
        games.update(table)
    seated = [deque[int]() for _table in unseated]
    for seat in reversed(range(max(map(len, unseated), default=0))):
        matched = _match(unseated, seat)
        for at, waiting in enumerate(unseated):
            if len(waiting) > seat:
                waiting.remove(cycle := matched.get(at, waiting[0]))
                seated[at].appendleft(cycle[0])
    ordered = iter(seated)
    return [
        each._replace(tables=tuple(tuple(next(ordered)) for _ in each.tables)) for each in rounds
    ]


def _match(unseated: Sequence[Sequence[Cycle]], seat: int) -> dict[int, Cycle]:
    """Choose a different player for this seat at each table, those with most tables left first."""
    left = Counter(cycle for waiting in unseated for cycle in waiting)
    cycles, first = list(left), len(unseated)
    node = {cycle: at for at, cycle in enumerate(cycles, first)}
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [
            (table, node[cycle], left[cycle])
            for table, waiting in enumerate(unseated)
            if len(waiting) > seat
            for cycle in waiting
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {min(edge): cycles[max(edge) - first] for edge in matching}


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

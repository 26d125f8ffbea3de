"""Pairing one round of a Swiss season from the standings."""

import random
from collections.abc import Sequence

import rustworkx

from tournaments.pairing import seats
from tournaments.pairing.brackets import snake
from tournaments.pairing.rounds import History, Pairs, Round, chunks, table_sizes
from tournaments.pairing.search import Pull, Search

BUDGET = 150_000
WINDOW = 24  # Considering the next 24 players gives the same pairs as considering everyone.
SMALL_FIELD = 100
APART, REPEAT = 10**15, 10**12


def swiss(
    ranked: Sequence[int], size: int, played: Sequence[Round], *, seed: int, apart: Pairs = ()
) -> Round:
    """Pair a round.

    The first keeps the top seeds apart, and later ones seat neighbours together.
    """
    rng, history = random.Random(seed), History(played, size)
    rank = {player: index for index, player in enumerate(ranked)}
    if played and size == 2:
        groups = _matched(ranked, history, apart)
    elif played:
        start = _by_standings(ranked, size, history)
        # Only five players have a bye, and then there is one table and nothing to search for.
        groups = start.groups if start.byes else _searched(start, rank, size, history, apart, rng)
    else:
        start = Round.of(snake(ranked, table_sizes(len(ranked), size)))
        groups = Search([start], size, history, apart, rng).run(BUDGET)[1][0].groups
    groups.sort(key=lambda group: sum(map(rank.__getitem__, group)) / len(group))
    # The first seat is a small advantage, so it is drawn among those with an equal claim.
    return seats.balanced([Round.of(rng.sample(g, len(g)) for g in groups)], history)[0]


def _by_standings(ranked: Sequence[int], size: int, history: History) -> Round:
    """Seat players in the order of the standings.

    The odd tables, or the bye, go to the lowest-ranked of those who have had the fewest.
    """
    sizes = table_sizes(len(ranked), size)
    has_bye = sum(sizes) < len(ranked)
    usual, odd = [s for s in sizes if has_bye or s == size], [s for s in sizes if s != size]
    turns = history.byes if has_bye else history.odd_tables
    lowest_first = ranked[::-1]
    due = set(sorted(lowest_first, key=turns.__getitem__)[: len(ranked) - sum(usual)])
    others = chunks([player for player in ranked if player not in due], usual)
    return Round.of(others + chunks([p for p in ranked if p in due], [] if has_bye else odd))


def _searched(
    start: Round,
    rank: dict[int, int],
    size: int,
    history: History,
    apart: Pairs,
    rng: random.Random,
) -> list[tuple[int, ...]]:
    pull = Pull(rank)
    repaired = Search([start], size, history, apart, rng).run(BUDGET, pull)[1]
    search = Search(repaired, size, history, apart, rng)
    pull.tighten(search)
    return search.rounds()[0].groups


def _matched(ranked: Sequence[int], history: History, apart: Pairs) -> list[tuple[int, ...]]:
    count = len(ranked)
    reach = count if count <= SMALL_FIELD else WINDOW + max(history.seats[0].values(), default=0)
    costs, fewest = {}, min(history.byes[player] for player in ranked)
    for index, player in enumerate(ranked):
        for other in range(index + 1, min(index + reach + 1, count)):
            pair = frozenset((player, ranked[other]))
            clashes = APART * (pair in apart) + REPEAT * history.met[pair]
            costs[index, other] = clashes + (other - index) ** 2
        if count % 2 and history.byes[player] == fewest:  # The bye is a dummy in last place.
            costs[index, count] = (count - index) ** 2
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*edge, 2 * APART - c) for edge, c in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [tuple(ranked[i] for i in pair if i < count) for pair in sorted(map(sorted, matching))]

"""Distributing a given set of games over rounds."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

import rustworkx

from tournaments.pairing.rounds import Pairs, Round, Table

EFFORT = 20_000  # Divided by the number of pairs, it gives the number of attempts.
MOST_ATTEMPTS = 40


def separate(tables: Iterable[Sequence[int]]) -> list[Round]:
    """Put each table into the first round in which none of its players is seated yet."""
    rounds: list[tuple[list[Table], set[int]]] = []
    for table in tables:
        free = next((each for each in rounds if each[1].isdisjoint(table)), None)
        if free is None:
            rounds.append(free := ([], set()))
        free[0].append(tuple(table))
        free[1].update(table)
    return [Round(tuple(own)) for own, _ in rounds]


def cover(pairs: Pairs, players: Sequence[int], rounds: int, *, seed: int) -> list[Round]:
    """Return rounds in which each of these pairs meets once.

    There are at least `rounds`, in which whoever has no game has a bye. Pairs that do not fit
    follow in further rounds, which have no byes.
    """
    rng, edges = random.Random(seed), sorted(tuple(sorted(pair)) for pair in pairs)
    best: tuple[list[Round], list[Table]] | None = None
    for _ in range(min(1 + EFFORT // (len(edges) or 1), MOST_ATTEMPTS)):
        attempt = _fill(edges, players, rounds, rng)
        if best is None or len(attempt[1]) < len(best[1]):
            best = attempt
        if not best[1]:
            break
    filled, left_over = best or ([], [])
    return [*filled, *separate(left_over)]


def _fill(
    edges: list[Table], players: Sequence[int], rounds: int, rng: random.Random
) -> tuple[list[Round], list[Table]]:
    """Fill each round with a maximum matching, and return the rounds and the games left over.

    Players with the most games left are seated first.
    """
    filled, index = [], {player: at for at, player in enumerate(players)}
    for _ in range(rounds):
        left = Counter(player for edge in edges for player in edge)
        graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list(
            [
                (index[a], index[b], (left[a] + left[b]) * 10**6 + rng.randrange(1000))
                for a, b in edges
            ]
        )
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        tables = {tuple(sorted((players[a], players[b]))) for a, b in matching}
        seated = {player for table in tables for player in table}
        filled.append(Round(tuple(sorted(tables)), tuple(p for p in players if p not in seated)))
        edges = [edge for edge in edges if edge not in tables]
    return filled, edges

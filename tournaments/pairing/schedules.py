"""Pairing all rounds of a round robin in advance."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

from tournaments.pairing import designs, seats
from tournaments.pairing.rounds import History, Pairs, Round, chunks, pairs_at, table_sizes
from tournaments.pairing.search import Search

BUDGET = 500_000
LONGEST_USUAL = 7
RELABELLINGS = 30
# Golomb rulers: offsets around a circle of players, among which no difference occurs twice.
RULERS = {2: (0, 1), 3: (0, 1, 3), 4: (0, 1, 4, 6)}


def full_rounds(players: int, size: int) -> int:
    """Return the default number of rounds.

    At tables of two, everyone meets everyone. At larger tables it is at most `LONGEST_USUAL`.
    """
    if size == 2:
        return max(players - 1 + players % 2, 1)
    return 5 if players == 5 else min(max((players - 1) // (size - 1), 1), LONGEST_USUAL)


def round_robin(
    players: Sequence[int],
    size: int,
    rounds: int,
    *,
    seed: int,
    apart: Pairs = (),
    played: Sequence[Round] = (),
    budget: int = BUDGET,
) -> list[Round]:
    """Return this many further rounds, to follow those in `played`."""
    rng, history = random.Random(seed), History(played, size)

    def search_from(start: list[Round]) -> Search:
        return Search(start, size, history, apart, rng)

    found = []
    if design := _design(len(players), size, rounds, rng):
        tries = RELABELLINGS if (apart or played) and len(players) < 100 else 1
        starts = (search_from(_relabelled(design, players, rng)) for _ in range(tries))
        found.append(min(starts, key=lambda search: search.cost).run(budget // 5))
    if not found or found[0][0]:
        found.append(search_from(_shuffled(players, size, rounds, rng)).run(budget))
    return seats.balanced(min(found, key=lambda each: each[0])[1], history)


def all_at_once(
    players: Sequence[int],
    size: int,
    games: int,
    *,
    seed: int,
    apart: Pairs = (),
    budget: int = BUDGET,
) -> list[Round]:
    """Return a schedule for games that all run at the same time.

    If possible it is one round of full tables, in which each player has several tables and takes
    each seat equally often. Otherwise it is an ordinary round robin.
    """
    rng, count = random.Random(seed), len(players)
    if games % size == 0 and (rulers := _rulers(count, size, games // size, rng)):
        tables = ([(i + k) % count for k in ruler] for ruler in rulers for i in range(count))
        design = [Round.of(tables)]
        for _ in range(RELABELLINGS * 10):
            rounds = _relabelled(design, players, rng)
            if not any(pair in apart for pair in pairs_at(rounds[0].tables)):
                return rounds
    return round_robin(players, size, games, seed=seed, apart=apart, budget=budget)


def patched(rounds: Sequence[Round], players: Sequence[int]) -> list[Round] | None:
    """Adjust rounds at tables of two for players who have left or joined, changing nothing else.

    A leaver's opponent plays the new player or gets a bye. Returns None if a new player would have
    to sit out.
    """
    known, kept = {player for each in rounds for group in each.groups for player in group}, []
    for each in rounds:
        left = Round.of(filter(None, ([p for p in group if p in players] for group in each.groups)))
        newcomers = [player for player in players if player not in known]
        if len(newcomers) > min(len(left.byes), 1):
            return None
        added = tuple(zip(left.byes, newcomers, strict=False))
        kept.append(Round(left.tables + added, left.byes[len(added) :]))
    return kept


def _design(players: int, size: int, rounds: int, rng: random.Random) -> list[Round] | None:
    return (
        designs.circle(players, rounds) if size == 2 else designs.known(players, size, rounds, rng)
    )


def _relabelled(design: list[Round], players: Sequence[int], rng: random.Random) -> list[Round]:
    order = rng.sample(players, len(players))
    return [Round.of([order[p] for p in group] for group in each.groups) for each in design]


def _shuffled(players: Sequence[int], size: int, rounds: int, rng: random.Random) -> list[Round]:
    sizes = table_sizes(len(players), size)
    return [Round.of(chunks(rng.sample(players, len(players)), sizes)) for _ in range(rounds)]


def _rulers(count: int, size: int, wanted: int, rng: random.Random) -> list[Sequence[int]] | None:
    if wanted * size * (size - 1) >= count:
        return None
    for _ in range(RELABELLINGS):
        chosen: list[Sequence[int]] = []
        used: set[int] = set()
        for ruler in _candidates(count, size, rng):
            gaps = {sign * (a - b) % count for a, b in combinations(ruler, 2) for sign in (1, -1)}
            if len(gaps) == size * (size - 1) and not gaps & used:
                chosen.append(ruler)
                used |= gaps
            if len(chosen) == wanted:
                return chosen
    return None


def _candidates(count: int, size: int, rng: random.Random) -> Iterator[Sequence[int]]:
    yield RULERS[size]
    yield from ((0, *rng.sample(range(1, count), size - 1)) for _ in range(2000))

"""Pairing the games of one phase of heats: no opponent twice, and no seat twice."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, permutations

from tournaments.pairing import schedules, seats
from tournaments.pairing.fairness import count_games
from tournaments.pairing.games_into_rounds import separate
from tournaments.pairing.rounds import History, Pairs, Round, Table, chunks, pairs_at, table_sizes
from tournaments.pairing.search import Search

BUDGET = 200_000


def phase_sizes(players: int, size: int) -> list[int]:
    """Return the table sizes in a phase. Five players sit as three and two, so none has a bye."""
    return [3, 2] if players == 5 and size > 2 else table_sizes(players, size)


def phase_games(players: int, sizes: Sequence[int], games: int) -> int:
    """Return how many games a whole phase has, with those that make up for byes."""
    short = (players - sum(sizes)) * games % players
    return len(sizes) * games + short // 2


def whole_phase(
    players: Sequence[int], size: int, games: int, *, seed: int, apart: Pairs = ()
) -> list[Round]:
    """Return the rounds of a phase whose games all run at once. There may be more than `games`."""
    rounds = _in_rounds(players, size, games, seed, apart)
    if _repeats(rounds):  # Tables that do not fit into so few rounds may have none.
        other = schedules.all_at_once(players, size, games, seed=seed, apart=apart, budget=0)
        if len(other) < games:
            return seats.rotated(separate(other[0].tables), size)
    played = count_games(rounds)
    short = [player for player in players if played[player] < max(played.values())]
    if len(short) > 1:  # Those who had a bye play each other.
        [make_up] = _paired(short, size, 1, rounds, seed, apart)
        return seats.rotated([*rounds, Round(make_up.tables)], size)
    return rounds


def next_heat(
    players: Sequence[int],
    size: int,
    games: int,
    played: Sequence[Round],
    *,
    seed: int,
    apart: Pairs = (),
) -> Round:
    """Return the next of a phase's `games` rounds, for the players who are present.

    While everyone comes, the rounds follow one plan, which avoids more repeats than pairing them
    one by one.
    """
    if len(played) < games and all({*chain(*each.groups)} == {*players} for each in played):
        plan = _in_rounds(players, size, games, seed, apart)
        if plan[: len(played)] == list(played):
            return plan[len(played)]
    [round_] = _paired(players, size, 1, played, seed + len(played), apart)
    history = History(played, size)
    return _with_new_seats(Search([round_], size, history, apart, random.Random(seed)), history)


def with_byes(rounds: Sequence[Round], players: Sequence[int]) -> list[Round]:
    """Return the rounds with a bye for each game that a player has less than another."""
    games, found = count_games(rounds), []
    owed = Counter({player: max(games.values()) - games[player] for player in players})
    for each in rounds:
        seated = set(chain(*each.tables))
        byes = tuple(player for player in players if owed[player] and player not in seated)
        owed.subtract(byes)
        found.append(each._replace(byes=byes))
    return found


def _in_rounds(
    players: Sequence[int], size: int, games: int, seed: int, apart: Pairs
) -> list[Round]:
    players = sorted(players)
    if phase_sizes(len(players), size) == [len(players)]:
        drawn = random.Random(seed).sample(players, len(players))
        turns = (game % len(drawn) for game in range(games))
        return [Round(((*drawn[turn:], *drawn[:turn]),)) for turn in turns]
    return seats.rotated(_paired(players, size, games, (), seed, apart), size)


def _paired(
    players: Sequence[int], size: int, count: int, played: Sequence[Round], seed: int, apart: Pairs
) -> list[Round]:
    sizes = phase_sizes(len(players), size)
    if sizes == table_sizes(len(players), size):
        budget = BUDGET if count > 1 else BUDGET // 10
        return schedules.round_robin(
            players, size, count, seed=seed, apart=apart, played=played, budget=budget
        )
    rng = random.Random(seed)
    start = [Round.of(chunks(rng.sample(players, len(players)), sizes)) for _ in range(count)]
    return Search(start, size, History(played, size), apart, rng).run(BUDGET // 100)[1]


def _repeats(rounds: Sequence[Round]) -> int:
    met = Counter(pairs_at(table for each in rounds for table in each.tables))
    return met.total() - len(met)


def _with_new_seats(search: Search, history: History) -> Round:
    """Seat each table so that few players repeat a seat. Swap players where that costs nothing."""

    @cache
    def best(group: frozenset[int]) -> tuple[int, Table]:
        seats_had = history.seats[: len(group)]
        fewest = {player: min(had[player] for had in seats_had) for player in group}

        def repeats(order: Table) -> int:
            return sum(had[p] - fewest[p] for had, p in zip(seats_had, order, strict=True))

        return min((repeats(order), order) for order in permutations(sorted(group)))

    where = search.where[0]
    for one in search.players:
        for other in search.players:
            here, there = frozenset(where[one]), frozenset(where[other])
            if not best(here)[0]:
                break
            if here == there or (change := search.change(0, one, other)) > 0:
                continue
            swapped = best(here ^ {one, other})[0] + best(there ^ {one, other})[0]
            if swapped < best(here)[0] + best(there)[0]:
                search.swap(0, one, other, change)
    return Round.of(best(frozenset(group))[1] for group in search.groups[0])

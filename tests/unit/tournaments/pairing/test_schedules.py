from collections import Counter
from itertools import combinations

import pytest

from tournaments import pairing
from tournaments.pairing import Kind, Round

TIGHT = [(16, 4, 5), (20, 4, 5), (24, 4, 6), (28, 4, 7), (32, 4, 7), (15, 3, 7)]
ONE_FEWER = [(players - 1, 4, rounds) for players, size, rounds in TIGHT if size == 4]
LOOSER = [
    (17, 4, 5),
    (18, 4, 5),
    (22, 4, 5),
    (25, 4, 6),
    (30, 4, 7),
    (35, 4, 7),
    (41, 4, 7),
    (21, 3, 7),
]


def tables_of(rounds):
    return [table for each in rounds for table in each.tables]


def repeats(rounds):
    met = Counter(pair for table in tables_of(rounds) for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


def spread(players, turns):
    counts = Counter(turns)
    return max(counts[p] for p in players) - min(counts[p] for p in players)


@pytest.mark.parametrize(
    ("count", "size", "rounds"), [*TIGHT, *ONE_FEWER, *LOOSER, (9, 2, 9), (10, 2, 9)]
)
def test_no_pair_meets_twice_and_turns_differ_by_at_most_one(count, size, rounds):
    players = list(range(100, 100 + count))
    schedule = pairing.round_robin(players, size, rounds, seed=count)
    tables = tables_of(schedule)
    assert [sorted(p for group in each.groups for p in group) for each in schedule] == [
        players
    ] * rounds
    assert repeats(schedule) == 0
    assert spread(players, (table[0] for table in tables)) <= 1
    assert spread(players, (p for table in tables if len(table) != size for p in table)) <= 1
    assert spread(players, (p for each in schedule for p in each.byes)) <= 1


@pytest.mark.parametrize("size", [3, 4])
def test_only_five_players_need_a_bye(size):
    for count in range(3, 60):
        sizes = pairing.table_sizes(count, size)
        assert set(sizes) <= {3, 4}
        assert count - sum(sizes) == (count == 5)


def test_five_players_take_the_bye_in_turn():
    schedule = pairing.round_robin(range(5), 4, 5, seed=1, budget=5000)
    assert sorted(p for each in schedule for p in each.byes) == list(range(5))


def test_the_same_seed_gives_the_same_tables():
    first, again, other = (pairing.round_robin(range(22), 4, 4, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_household_is_kept_apart_even_at_the_price_of_a_repeat():
    schedule = pairing.round_robin(
        range(16), 4, 5, seed=1, apart={frozenset((3, 9))}, budget=50_000
    )
    assert not any({3, 9} <= set(table) for table in tables_of(schedule))
    assert repeats(schedule) > 0


@pytest.mark.parametrize(
    ("count", "size", "games"), [(13, 4, 4), (14, 4, 4), (41, 4, 8), (7, 3, 3), (7, 2, 6)]
)
def test_all_at_once_gives_everyone_each_seat_equally_often(count, size, games):
    schedule = pairing.all_at_once(range(count), size, games, seed=1)
    seats = Counter((seat, p) for table in tables_of(schedule) for seat, p in enumerate(table))
    assert (len(seats), set(seats.values())) == (count * size, {games // size})
    assert repeats(schedule) == 0


def test_a_leavers_opponents_get_byes_and_a_newcomer_takes_them():
    schedule = pairing.round_robin(range(6), 2, 5, seed=1)
    without = pairing.patched(schedule, range(5))
    assert [len(each.byes) for each in without] == [1] * 5
    refilled = pairing.patched(without, [*range(5), 9])
    assert (repeats(refilled), len(tables_of(refilled))) == (0, 15)
    assert pairing.patched(schedule, range(7)) is None


def test_compromises_are_listed_gravest_first():
    played = [Round(((1, 2), (3, 4)), (5,))]
    found = pairing.compromises(Round(((1, 2), (4, 3)), (5,)), played, 2, apart={frozenset((3, 4))})
    assert found == [
        (Kind.NOT_APART, (3, 4)),
        (Kind.REPEAT, (1, 2)),
        (Kind.REPEAT, (3, 4)),
        (Kind.UNEVEN_BYES, (5,)),
        (Kind.UNEVEN_FIRST_SEAT, (1,)),
    ]

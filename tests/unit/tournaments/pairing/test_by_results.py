"""The formats that pair one round at a time."""

import random

import pytest

from tests.unit.tournaments.pairing.test_schedules import repeats, spread, tables_of
from tournaments import pairing
from tournaments.pairing import Round


def groups(round_):
    return [set(table) for table in round_.tables]


@pytest.mark.parametrize(
    ("count", "size", "rounds"), [(23, 4, 4), (41, 4, 5), (20, 3, 4), (9, 2, 6), (201, 2, 8)]
)
def test_a_swiss_season_has_no_repeats_and_rotates_its_odd_turns(count, size, rounds):
    chance, played = random.Random(count), []
    points = dict.fromkeys(range(count), 0)
    for seed in range(rounds):
        played.append(
            pairing.swiss(sorted(points, key=points.get, reverse=True), size, played, seed=seed)
        )
        for table in played[-1].tables:
            for gained, player in enumerate(chance.sample(table, len(table))):
                points[player] += gained
    assert repeats(played) == 0
    assert spread(points, (p for each in played for p in each.byes)) <= 1
    assert spread(points, (p for t in tables_of(played) if len(t) != size for p in t)) <= 1


def test_swiss_seats_neighbours_together_with_the_small_table_last():
    played = [Round(((0, 4, 8), (1, 5, 9), (2, 6, 10), (3, 7, 11)))]
    assert groups(pairing.swiss(range(12), 3, played, seed=1))[0] == {0, 1, 2}
    earlier = [Round(((20, 21),))]
    assert groups(pairing.swiss(range(11), 4, earlier, seed=1)) == [
        {0, 1, 2, 3},
        {4, 5, 6, 7},
        {8, 9, 10},
    ]


@pytest.mark.parametrize("size", [2, 4])
def test_swiss_keeps_a_household_apart(size):
    paired = pairing.swiss(range(8), size, [Round(((20, 21),))], seed=1, apart={frozenset((0, 1))})
    assert not any({0, 1} <= table for table in groups(paired))


def test_no_second_bye_in_a_swiss_while_another_has_had_none():
    for season in range(100):
        chance, played, wins = random.Random(season), [], dict.fromkeys(range(7), 0)
        for seed in range(6):
            ranked = sorted(wins, key=wins.get, reverse=True)
            played.append(pairing.swiss(ranked, 2, played, seed=season + seed))
            for group in played[-1].groups:
                wins[chance.choice(group)] += 1
        assert len({player for each in played for player in each.byes}) == 6


def test_a_knockout_of_two_gives_the_top_seeds_byes_down_to_a_power_of_two():
    first = pairing.knockout(range(1, 7), 2, seed=1)
    assert (groups(first), first.byes) == ([{3, 6}, {4, 5}], (1, 2))
    assert pairing.knockout_rounds(6, 2, 1) == 3


def test_a_knockout_of_four_spreads_the_seeds():
    assert groups(pairing.knockout(range(1, 9), 4, seed=1)) == [{1, 4, 5, 8}, {2, 3, 6, 7}]
    assert [pairing.knockout_rounds(16, 4, advance) for advance in (1, 2)] == [2, 3]


def test_divisions_are_nearly_equal():
    assert pairing.divide(range(7), 3) == [(0, 1, 2, 3), (4, 5, 6)]


def test_a_ladders_neighbours_are_within_reach_and_not_the_table_of_last_time():
    free = {rung: rung for rung in (1, 2, 3, 20, 40, 41)}
    assert pairing.nearest(free, [2, 2, 2], 5, lambda table: table != (1, 2)) == [(1, 3), (40, 41)]

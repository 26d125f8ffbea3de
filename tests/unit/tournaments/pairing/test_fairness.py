from itertools import combinations

import pytest

from tournaments import pairing
from tournaments.pairing import Flaw, FlawKind, Round


def rounds(*tables, byes=()):
    return Round(tuple(tables), tuple(byes))


def test_a_whole_round_robin_has_no_flaw():
    assert pairing.flaws(pairing.round_robin(range(7), 2, 7, seed=1), [range(7)]) == []


@pytest.mark.parametrize("round_", [rounds((1, 2), (1, 3)), rounds((1, 2), byes=[1])])
def test_nobody_is_twice_in_a_round(round_):
    assert pairing.flaws([round_], []) == [Flaw(FlawKind.TWO_TABLES, (1,))]


def test_a_table_stays_within_its_division():
    found = pairing.flaws([rounds((1, 3), (2, 9), byes=[4])], [[1, 2], [3, 4]])
    assert found == [Flaw(FlawKind.MIXED_DIVISIONS, (1, 3))]


def test_a_bye_makes_up_for_one_game_and_for_each_leaver():
    schedule = [rounds((1, 2), byes=[3]), rounds((1, 2), byes=[3])]
    assert pairing.flaws(schedule[:1], [[1, 2, 3]]) == []
    assert pairing.flaws(schedule, [[1, 2, 3]]) == [Flaw(FlawKind.FEWER_GAMES, (3,))]
    assert pairing.flaws(schedule, [[1, 2, 3]], leavers=1) == []
    assert pairing.flaws([rounds((1, 2))], [[1, 2, 3]]) == [Flaw(FlawKind.FEWER_GAMES, (3,))]


@pytest.mark.parametrize(("count", "regular"), [(4, 3), (5, 5), (8, 7), (9, 9), (7, 2), (6, 0)])
def test_a_cover_has_each_pair_once_and_no_more_rounds_than_it_needs(count, regular):
    pairs = list(map(frozenset, combinations(range(count), 2)))
    found = pairing.cover(pairs, range(count), regular, seed=1)
    met = pairing.pairs_at(table for each in found for table in each.tables)
    assert sorted(map(sorted, met)) == sorted(map(sorted, pairs))
    assert pairing.flaws(found, [range(count)]) == []
    assert (len(found) == regular) == (regular == pairing.full_rounds(count, 2))


@pytest.mark.parametrize(("count", "size", "many"), [(5, 4, 5), (5, 3, 5), (3, 2, 3), (7, 2, 7)])
def test_keeping_a_household_apart_costs_nobody_a_game(count, size, many):
    found = pairing.round_robin(
        range(count), size, many, seed=1, apart=[frozenset({0, 1})], budget=3000
    )
    assert set(pairing.count_byes(found).values()) == {1}

"""A phase of heats repeats neither opponents nor seats."""

import random
from collections import Counter

import pytest

from tests.support.sweeps import sampled
from tournaments import pairing


def tables_of(rounds):
    return [table for each in rounds for table in each.tables]


def most_meetings(rounds):
    return max(Counter(pairing.pairs_at(tables_of(rounds))).values())


def seats_of(rounds, player):
    return [table.index(player) for table in tables_of(rounds) if player in table]


FIELDS = [(n, 4) for n in (13, 16, 18, *range(22, 32), 101)] + [(n, 3) for n in (7, 9, 13, 26)]


@pytest.mark.parametrize(("count", "size"), sampled(FIELDS, quick=[(16, 4), (26, 4), (26, 3)]))
def test_everyone_has_three_games_new_opponents_and_new_seats(count, size):
    players = list(range(1, count + 1))
    rounds = pairing.whole_phase(players, size, 3, seed=count)
    assert pairing.flaws(rounds, [players]) == []
    assert most_meetings(rounds) == 1
    assert {len(set(seats_of(rounds, player))) for player in players} == {3}


@pytest.mark.parametrize(("size", "games"), [(2, 5), (3, 4), (4, 6)])
def test_a_seat_comes_again_only_after_all_others(size, games):
    players = list(range(48))
    rounds = pairing.whole_phase(players, size, games, seed=1)
    for seats in (seats_of(rounds, player) for player in players):
        runs = [seats[at : at + size] for at in range(0, games, size)]
        assert [len(set(run)) for run in runs] == list(map(len, runs))


def test_a_final_table_rotates_its_seats():
    first, second, third = tables_of(pairing.whole_phase([1, 2, 3, 4], 4, 3, seed=1))
    assert (second, third) == (first[1:] + first[:1], first[2:] + first[:2])


def test_five_players_all_play_every_game():
    rounds = pairing.whole_phase([1, 2, 3, 4, 5], 4, 3, seed=1)
    assert set(pairing.count_games(rounds).values()) == {3}


def test_at_tables_of_two_those_with_a_bye_play_each_other():
    rounds = pairing.whole_phase(list(range(9)), 2, 4, seed=1)
    assert (set(pairing.count_games(rounds).values()), most_meetings(rounds)) == ({4}, 1)


@pytest.mark.parametrize(("count", "present"), [(16, 16), (60, 45)])
def test_heats_one_after_another_repeat_nothing_whoever_comes(count, present):
    dice, played = random.Random(count), []
    for _heat in range(3):
        here = dice.sample(range(count), present)
        played.append(pairing.next_heat(here, 4, 3, played, seed=5))
        assert sorted(player for table in played[-1].tables for player in table) == sorted(here)
    assert most_meetings(played) == 1
    assert all(len(set(s)) == len(s) for s in (seats_of(played, p) for p in range(count)))

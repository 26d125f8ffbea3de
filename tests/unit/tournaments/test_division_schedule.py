"""Round robins with players who come and go, on a season that is kept in plain values."""

import random
from dataclasses import dataclass, field
from itertools import combinations

import pytest

from tests.support.sweeps import sampled
from tournaments import pairing
from tournaments.formats.division_schedule import DivisionSchedule
from tournaments.formats.values import Outline, Rules


@dataclass
class Season:
    households: set
    seatings: list = field(default_factory=list)
    is_played_out: bool = False

    @property
    def outlines(self):
        return [Outline(is_knockout=False, is_opened=True)] * len(self.seatings)


def rounds_to_come(rules, season, players, before=()):
    plan = DivisionSchedule(rules, season, players, 4, budget=3000).lacking_rounds(before)
    return [*plan.regular, *plan.extra]


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("count", sampled(range(2, 14), quick=[5, 7]))
@pytest.mark.parametrize("all_at_once", [False, True])
def test_everyone_has_the_same_games_wherever_that_is_possible(size, count, all_at_once):
    players = list(range(1, count + 1))
    for games in range(1, 5):
        rules = Rules(table_size=size, planned_rounds=games, all_at_once=all_at_once)
        rounds = rounds_to_come(rules, Season({frozenset({1, 2})}), players)
        assert pairing.flaws(rounds, [players]) == []
        counts = [pairing.count_games(rounds)[player] for player in players]
        needs_a_bye = count % 2 == games % 2 == 1 if size == 2 else (count, games) == (5, 1)
        assert max(counts) - min(counts) <= needs_a_bye, (games, counts)


@pytest.mark.parametrize("seed", sampled(range(20), quick=[0, 1]))
def test_whoever_comes_and_goes_all_who_stay_meet_once(seed):
    chance, rules = random.Random(seed), Rules(table_size=2, seed=seed)
    players, season = list(range(1, chance.randint(3, 11))), Season({frozenset({1, 2})})
    listed = rounds_to_come(rules, season, players)
    for newcomer in range(20, 24):
        opened = chance.randint(0, 2)
        season.seatings, listed = season.seatings + listed[:opened], listed[opened:]
        if len(players) > 2 and chance.random() < 0.4:
            players.remove(chance.choice(players))
        else:
            players.append(newcomer)
        listed = rounds_to_come(rules, season, players, listed)
    tables = [table for each in season.seatings + listed for table in each.tables]
    met = sorted(sorted(table) for table in tables if set(table) <= set(players))
    assert met == list(map(list, combinations(sorted(players), 2)))

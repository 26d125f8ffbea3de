"""The pure ladder: its order, and who may challenge whom."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from tournaments.ladder import Bout, Climb, Join, Limits, Move, Situation, Withdraw, replay

NOW = datetime(2027, 1, 9, tzinfo=UTC)
WEEK = timedelta(days=7)


def order_after(*steps):
    return list(replay([*map(Join, range(1, 6)), *steps]))


def obstacle(challenger, defender, bouts=(), **limits):
    """On a ladder of a hundred, where each entry's id is its rung."""
    rungs = {entry: entry for entry in range(1, 101)}
    return Situation(Limits(**limits), rungs, bouts, NOW).obstacle(challenger, defender)


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ([], [1, 2, 3, 4, 5]),
        ([Climb(4, 2)], [1, 4, 2, 3, 5]),
        ([Climb(5, 1), Climb(5, 3)], [5, 1, 2, 3, 4]),
        ([Climb(3, 1), Climb(5, 3)], [5, 3, 1, 2, 4]),
        ([Withdraw(2), Climb(4, 2)], [1, 4, 3, 5]),
        ([Withdraw(4), Climb(4, 2)], [1, 2, 3, 5]),
        ([Withdraw(1), Join(1)], [2, 3, 4, 5, 1]),
        ([Move(1, 4)], [2, 3, 4, 1, 5]),
        ([Move(5, 1)], [5, 1, 2, 3, 4]),
    ],
)
def test_the_order_is_replayed_from_the_steps(steps, order):
    assert order_after(*steps) == order


def test_a_win_never_lowers_the_challenger_nor_reorders_the_others():
    chance, steps = random.Random(1), [Join(entry) for entry in range(12)]
    for _ in range(300):
        before = replay(steps)
        challenger, defender = chance.sample(range(12), 2)
        steps.append(Climb(challenger, defender))
        after = replay(steps)
        assert after[challenger] == min(before[challenger], before[defender])
        assert [e for e in after if e != challenger] == [e for e in before if e != challenger]
        assert list(after.values()) == list(range(1, 13))


@pytest.mark.parametrize(("rung", "highest"), [(12, 2), (33, 23), (36, 26), (37, 26), (100, 70)])
def test_reach_is_ten_places_or_thirty_percent_whichever_is_more(rung, highest):
    assert obstacle(rung, highest) is None
    assert obstacle(rung, highest - 1) == "out_of_reach"


def test_three_open_challenges_are_the_limit_each_way():
    made, faced = [Bout(9, d) for d in (1, 2, 3)], [Bout(c, 4) for c in (5, 6, 7)]
    assert obstacle(9, 4, made[:2] + faced[:2]) is None
    assert obstacle(9, 4, made) == "too_many_challenges"
    assert obstacle(9, 4, faced) == "defender_busy"


def test_challenges_faced_do_not_count_as_made_nor_made_as_faced():
    assert obstacle(9, 4, [Bout(c, 9) for c in (10, 11, 12)]) is None
    assert obstacle(9, 4, [Bout(4, d) for d in (1, 2, 3)]) is None


def test_challenges_that_have_ended_are_not_open():
    assert obstacle(9, 4, [Bout(9, defender, NOW) for defender in (1, 2, 3)]) is None


@pytest.mark.parametrize("pair", [(2, 1), (1, 2)])
def test_a_pair_plays_once_at_a_time_and_rests_a_week_whoever_challenged(pair):
    almost = Bout(*pair, NOW - WEEK + timedelta(seconds=1))
    assert obstacle(2, 1, [Bout(*pair)]) == "already_playing"
    assert obstacle(2, 1, [almost, Bout(*pair, NOW - 2 * WEEK)]) == "rematch_too_soon"
    assert obstacle(2, 1, [Bout(*pair, NOW - WEEK)]) is None

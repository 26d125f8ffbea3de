import random

import pytest

from tournaments import scoring
from tournaments.scoring import Finish


@pytest.mark.parametrize(
    ("before", "places", "after"),
    [
        ([1500] * 4, [1, 2, 3, 4], [1516, 1505.3333, 1494.6667, 1484]),
        ([1600, 1500, 1450, 1400], [2, 1, 3, 3], [1598.8992, 1515.2377, 1441.5028, 1394.3603]),
        ([1500, 1500], [2, 1], [1484, 1516]),
        ([1500, 1500], [1, 1], [1500, 1500]),
    ],
)
def test_each_pair_at_a_table_is_one_elo_match(before, places, after):
    assert scoring.rate(before, places) == pytest.approx(after, abs=5e-5)


def test_the_later_of_two_opposite_results_weighs_more():
    games = [[Finish(1, 1), Finish(2, 2)], [Finish(1, 2), Finish(2, 1)]]
    assert scoring.ratings(games) == pytest.approx({1: 1498.5305, 2: 1501.4695}, abs=5e-5)


def test_ratings_are_zero_sum_and_do_not_depend_on_seats():
    chance = random.Random(1)
    tables = [chance.sample(range(10), chance.randint(2, 4)) for _ in range(300)]
    games = [[Finish(player, chance.randint(1, 3)) for player in table] for table in tables]
    ratings = scoring.ratings(games)
    assert sum(ratings.values()) == pytest.approx(15000)
    assert scoring.ratings(game[::-1] for game in games) == pytest.approx(ratings)

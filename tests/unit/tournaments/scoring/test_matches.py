"""The score of a match of several games, and the tie-breaks that heats bring."""

from fractions import Fraction

import pytest

from tournaments import scoring
from tournaments.scoring import Finish

GAMES = {
    "A": [Finish(1, 1), Finish(2, 2)],
    "B": [Finish(1, 2), Finish(2, 1)],
    "=": [Finish(1, 1), Finish(2, 1)],
    "v": [],
    "?": None,
}


def series(games, length=3):
    return scoring.Series((1, 2), [GAMES[each] for each in games], length)


@pytest.mark.parametrize(
    ("games", "length", "decided_in", "needs_a_game"),
    [
        ("A", 3, None, True),
        ("AA", 3, 2, False),
        ("AB", 3, None, True),
        ("AB?", 3, None, False),
        ("A=", 3, None, True),
        ("A==", 3, 3, False),
        ("AB=", 3, None, True),
        ("AB=B", 3, 4, False),
        ("AB", 2, None, True),
        ("A=B", 2, 2, False),
        ("Av", 3, None, True),
        ("AAB", 5, None, True),
    ],
)
def test_only_games_that_can_change_the_outcome_are_played(games, length, decided_in, needs_a_game):
    match = series(games, length)
    assert (match.decided_in, match.needs_a_game(two_at_once=False)) == (decided_in, needs_a_game)


def test_an_undecided_match_goes_to_whoever_stays_or_leads_when_it_is_stopped():
    def outcome(games, gone=(), is_stopped=False):
        return series(games).as_match(gone, is_stopped=is_stopped).outcome({1: 0, 2: 1})

    assert outcome("A", gone={1}).through == [2]
    assert outcome("B", is_stopped=True).through == [2]
    assert outcome("AB", is_stopped=True) == ([], [1, 2])


def test_percent_of_winner_is_a_mean_in_which_a_forfeit_scores_nothing():
    games = [
        [Finish(1, 1, 16), Finish(2, 2, 12)],
        [Finish(1, 1, 5), Finish(2, 2, 9, forfeit=True)],
    ]
    tallies = scoring.tally([1, 2], games)
    assert [tallies[p].percent_of_winner for p in (1, 2)] == [1, Fraction(3, 8)]

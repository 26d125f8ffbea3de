"""Places, points and tie-breaks, on a worked example of seven players and three rounds."""

import random
from fractions import Fraction

import pytest

from tournaments import scoring
from tournaments.scoring import Finish, Mark

ADA, BEN, CLEO, DEV, ELI, FAY, GUS = PLAYERS = range(7)
FORFEIT = Mark(forfeit=True)
STRENGTH, HEAD_TO_HEAD = scoring.BY_NAME["opponents_strength"], scoring.BY_NAME["head_to_head"]

# Player, mark, place, points, prestige index.
GAMES = {
    "R1-A": [
        (ADA, Mark(16, 14), 1, 6, "4/3"),
        (BEN, Mark(13, 13), 2, 4, "13/12"),
        (CLEO, Mark(11, 15), 3, 2, "11/12"),
        (DEV, Mark(8, 12), 4, 0, "2/3"),
    ],
    "R1-B": [
        (ELI, Mark(15, 13), 1, 6, "15/13"),
        (FAY, Mark(15, 15), 2, 3, "15/13"),
        (GUS, Mark(9, 11), 3, 0, "9/13"),
    ],
    "R2-A": [
        (FAY, Mark(15, 14), 1, 6, "5/4"),
        (GUS, Mark(13, 16), 2, 4, "13/12"),
        (CLEO, Mark(10, 12), 3, 1, "5/6"),
        (DEV, Mark(10, 12), 3, 1, "5/6"),
    ],
    "R2-B": [
        (BEN, Mark(17, 15), 1, 6, "17/12"),
        (ADA, Mark(12, 13), 2, 3, "1"),
        (ELI, Mark(7, 12), 3, 0, "7/12"),
    ],
    "R3-A": [
        (ELI, Mark(16, 14), 1, 6, "4/3"),
        (FAY, Mark(11, 13), 2, 4, "11/12"),
        (BEN, Mark(9, 12), 3, 2, "3/4"),
        (GUS, FORFEIT, 4, 0, "0"),
    ],
    "R3-B": [
        (CLEO, Mark(15, 16), 1, 6, "15/13"),
        (ADA, Mark(14, 13), 2, 3, "14/13"),
        (DEV, Mark(10, 14), 3, 0, "10/13"),
    ],
}

# Player, points, wins, prestige index, opponents' strength.
STANDINGS = [
    (FAY, 13, 1, "259/234", "8/3"),
    (ELI, 12, 2, "479/468", "74/21"),
    (ADA, 12, 1, "133/117", "8/3"),
    (BEN, 12, 1, "13/12", "77/24"),
    (CLEO, 9, 1, "151/156", "29/12"),
    (GUS, 4, 0, "277/468", "85/24"),
    (DEV, 1, 0, "59/78", "41/12"),
]


def game_of(marks):
    places = scoring.places(list(marks.values()))
    return [
        Finish(player, place, mark.prestige, mark.forfeit)
        for (player, mark), place in zip(marks.items(), places, strict=True)
    ]


def win(winner, loser):
    return game_of({winner: Mark(15, 10), loser: Mark(10, 10)})


@pytest.fixture
def tallies():
    return scoring.tally(PLAYERS, [game_of(dict(r[:2] for r in rows)) for rows in GAMES.values()])


def prestige_index(finish, game):
    return scoring.tally([], [game])[finish.player].prestige_index


@pytest.mark.parametrize("name", GAMES)
def test_each_game_of_the_example_has_its_places_points_and_indexes(name):
    game = game_of(dict(row[:2] for row in GAMES[name]))
    found = [(f.place, scoring.points(f, game), prestige_index(f, game)) for f in game]
    assert found == [(place, points, Fraction(index)) for *_, place, points, index in GAMES[name]]


def test_the_example_is_ranked_by_points_then_wins_then_index(tallies):
    ranked = scoring.rank(tallies)
    assert [row[:2] for row in ranked] == [(rank, row[0]) for rank, row in enumerate(STANDINGS, 1)]
    assert [row.decided_by for row in ranked[:4]] == [
        "",
        "wins",
        "prestige_index",
        "prestige_index",
    ]


@pytest.mark.parametrize(("player", "points", "wins", "index", "strength"), STANDINGS)
def test_the_figures_of_the_example_are_exact(tallies, player, points, wins, index, strength):
    own = tallies[player]
    assert (own.points, own.wins, own.prestige_index) == (points, wins, Fraction(index))
    assert STRENGTH.merits([player], tallies) == [Fraction(strength)]


def test_ben_would_pass_ada_if_opponents_strength_came_first(tallies):
    order = [row.player for row in scoring.rank(tallies, [STRENGTH])]
    assert order.index(BEN) < order.index(ADA)
    assert HEAD_TO_HEAD.merits([ADA, BEN], tallies) == [0, 0]


def test_forfeits_entered_together_share_the_last_place_and_score_nothing():
    game = game_of({ADA: FORFEIT, BEN: Mark(0, 0), CLEO: FORFEIT})
    assert [(f.place, scoring.points(f, game)) for f in game] == [(2, 0), (1, 6), (2, 0)]


def test_finishers_without_any_prestige_have_an_index_of_one():
    game = game_of({ADA: Mark(0, 1), BEN: Mark(0, 2), CLEO: FORFEIT})
    assert [prestige_index(finish, game) for finish in game] == [1, 1, 0]


def test_a_first_place_shared_by_three_is_a_third_of_a_win():
    game = game_of({ADA: Mark(15, 9), BEN: Mark(15, 9), CLEO: Mark(15, 9), DEV: Mark(3, 9)})
    ada = scoring.tally([], [game])[ADA]
    assert (ada.wins, ada.points, ada.won, ada.drawn) == (Fraction(1, 3), 4, 0, 1)


def test_a_bye_scores_three_and_counts_for_nothing_else():
    ada = scoring.tally([ADA], [], byes=[ADA])[ADA]
    assert (ada.points, ada.played, ada.wins, ada.points_per_game) == (3, 0, 0, 0)


def test_head_to_head_separates_players_who_have_all_met():
    tallies = scoring.tally([], [win(BEN, ADA), win(ADA, CLEO)])
    assert [row.player for row in scoring.rank(tallies, [HEAD_TO_HEAD])] == [BEN, ADA, CLEO]


def test_head_to_head_separates_nobody_unless_all_have_met():
    tallies = scoring.tally([], [win(BEN, ADA), win(ADA, CLEO)])
    assert HEAD_TO_HEAD.merits([ADA, BEN, CLEO], tallies) == [0, 0, 0]


def test_players_whom_nothing_separates_share_a_rank():
    ranked = scoring.rank(scoring.tally([], [win(ADA, BEN), win(CLEO, DEV)]))
    assert {player: rank for rank, player, _ in ranked} == {ADA: 1, CLEO: 1, BEN: 3, DEV: 3}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_table_without_forfeits_pays_three_points_a_seat_and_one_win(seats):
    chance = random.Random(seats)
    for _ in range(200):
        game = game_of({p: Mark(chance.randrange(3), chance.randrange(2)) for p in range(seats)})
        assert sum(scoring.points(finish, game) for finish in game) == 3 * seats
        assert sum(tally.wins for tally in scoring.tally([], [game]).values()) == 1
        assert sum(prestige_index(finish, game) for finish in game) == seats

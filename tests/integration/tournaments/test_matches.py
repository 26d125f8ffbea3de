"""Matches of several games, in a knockout and in a round robin."""

from collections import Counter

import pytest

from tests.support.leagues import API, body, refusal
from tournaments.services import sweep

FOUR = ["Ada", "Ben", "Cleo", "Dev"]


def games_of(contest, *pair):
    return [table for table in contest.tables() if set(contest.names_at(table)) == set(pair)]


def win(contest, winner, loser, game=-1, **data):
    table = games_of(contest, winner, loser)[game]
    return body(contest.report(table, {winner: (15, 12), loser: (10, 12)}, **data))


@pytest.fixture
def cup(season):
    contest = season("knockout", FOUR, online=True, match_games=3, auto_rounds=True)
    contest.start()
    return contest


def test_a_match_goes_on_at_once_with_the_other_seat_until_it_is_decided(cup):
    win(cup, "Ada", "Dev")
    first, second = games_of(cup, "Ada", "Dev")
    assert (second["entries"], second["match_game"]) == (first["entries"][::-1], 2)
    assert cup.game(second)["status"] == "active"
    cup.resign(second, "Dev")
    sweep.run()
    assert len(games_of(cup, "Ada", "Dev")) == 2

    for winner, loser in (("Ben", "Cleo"), ("Cleo", "Ben"), ("Cleo", "Ben")):
        win(cup, winner, loser)
    sweep.run()
    assert [each["name"] for each in cup.rows("rounds")][2:] == [
        "Semi-finals, game 3",
        "Final, game 1",
    ]
    win(cup, "Cleo", "Ada")
    win(cup, "Cleo", "Ada")
    assert cup.order()[:2] == ["Cleo", "Ada"]
    assert max(Counter((t["round"], e) for t in cup.tables() for e in t["entries"]).values()) == 1
    body(cup.post("sign-off"))


def test_two_games_can_run_at_once_and_a_level_match_gets_a_deciding_game(season):
    contest = season("knockout", FOUR[:2], online=True, match_games=2, two_at_once=True)
    contest.start()
    first, second = contest.tables()
    assert (second["entries"], bool(second["game"])) == (first["entries"][::-1], True)
    win(contest, "Ben", "Ada", game=1)
    assert len(contest.tables()) == 2
    win(contest, "Ada", "Ben", game=0)
    assert "1 game" in contest.waits_for()
    win(contest, "Ben", "Ada")
    assert (len(contest.tables()), contest.order()) == (3, ["Ben", "Ada"])


def test_a_correction_cancels_a_game_that_is_no_longer_needed(cup):
    win(cup, "Ada", "Dev")
    win(cup, "Dev", "Ada")
    third = games_of(cup, "Ada", "Dev")[2]
    win(cup, "Ada", "Dev", game=1, reason="Swapped")
    assert len(games_of(cup, "Ada", "Dev")) == 2
    assert cup.game(third)["status"] != "active"


def test_a_correction_that_levels_a_match_takes_back_the_final(cup):
    for _game in range(2):
        win(cup, "Ada", "Dev")
        win(cup, "Ben", "Cleo")
    sweep.run()
    assert games_of(cup, "Ada", "Ben")
    win(cup, "Dev", "Ada", game=0, reason="Swapped")
    assert not games_of(cup, "Ada", "Ben")
    assert win(cup, "Dev", "Ada")["match_game"] == 3
    sweep.run()
    assert len(games_of(cup, "Dev", "Ben")) == 1


def test_a_player_who_leaves_loses_the_match_even_in_the_lead(season):
    contest = season("knockout", "AB", match_games=3)
    contest.start()
    win(contest, "A", "B")
    body(contest.act_on("A", "withdraw"))
    assert (len(contest.tables()), contest.order()) == (1, ["B", "A"])


def test_a_round_that_is_ended_starts_no_more_games_and_the_leader_advances(cup):
    win(cup, "Dev", "Ada")
    win(cup, "Ben", "Cleo")
    body(cup.organizer.post(f"{API}/rounds/{cup.rows('rounds')[1]['id']}/end/"))
    sweep.run()
    assert (len(games_of(cup, "Ada", "Dev")), len(games_of(cup, "Ben", "Dev"))) == (2, 1)


@pytest.mark.parametrize("all_at_once", [False, True])
def test_a_round_robin_lists_and_plays_every_game_of_every_match(season, all_at_once):
    settings = {"match_games": 3, "auto_rounds": True, "all_at_once": all_at_once}
    contest = season("round_robin", FOUR[:3], online=True, **settings)
    contest.start()
    assert Counter(map(frozenset, contest.seated())).most_common()[-1][1] == 3
    assert sum(bool(table["game"]) for table in contest.tables()) == (3 if all_at_once else 1)
    while started := [t for t in contest.tables() if t["game"] and not t["result"]]:
        contest.resign(started[0], max(contest.names_at(started[0])))
        sweep.run()
    assert contest.figures("points") == {"Ada": 36, "Ben": 18, "Cleo": 0}
    assert len({table["entries"][0] for table in games_of(contest, "Ada", "Ben")}) == 2


def test_a_round_robin_gives_a_latecomer_whole_matches(season):
    contest = season("round_robin", FOUR, online=True, match_games=2, auto_rounds=True)
    contest.start()
    contest.admit("Eli")
    contest.play_on()
    assert set(Counter(map(frozenset, contest.seated())).values()) == {2}
    assert set(contest.figures("played").values()) == {8}


@pytest.mark.parametrize("settings", [{"format": "swiss"}, {"format": "knockout", "table_size": 3}])
def test_matches_need_two_players_and_a_format_that_has_them(cup, settings):
    new = {"name": "Cup", "match_games": 3, **settings}
    answer = cup.organizer.post(f"{API}/leagues/{cup.league}/tournaments/", new, "json")
    assert refusal(answer) == (400, "invalid")

"""Matches of several games, in a knockout and in a round robin."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.leagues import API, body, refusal
from tournaments.models import Round
from tournaments.services import sweep

FOUR = ["Ada", "Ben", "Cleo", "Dev"]


def games_of(contest, *pair):
    return [table for table in contest.tables() if set(contest.names_at(table)) == set(pair)]


def win(contest, winner, loser, game=-1, **data):
    table = games_of(contest, winner, loser)[game]
    return body(contest.report(table, {winner: (15, 12), loser: (10, 12)}, **data))


def on_round(contest, route, **data):
    first = contest.rows("rounds")[0]["id"]
    return body(contest.organizer.post(f"{API}/rounds/{first}/{route}/", data, format="json"))


def let_the_date_pass():
    Round.objects.update(ends_at=timezone.now() - timedelta(hours=1))
    sweep.run()


@pytest.fixture
def cup(season):
    contest = season("knockout", FOUR, online=True, match_games=3, auto_rounds=True)
    contest.start()
    return contest


@pytest.mark.full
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


@pytest.mark.full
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


@pytest.mark.full
def test_a_round_that_is_ended_starts_no_more_games_and_the_leader_advances(cup):
    win(cup, "Dev", "Ada")
    win(cup, "Ben", "Cleo")
    body(cup.organizer.post(f"{API}/rounds/{cup.rows('rounds')[1]['id']}/end/"))
    sweep.run()
    assert (len(games_of(cup, "Ada", "Dev")), len(games_of(cup, "Ben", "Dev"))) == (2, 1)


@pytest.mark.full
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


@pytest.mark.full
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


def test_a_table_that_an_organizer_sets_needs_two_players_too(season):
    contest = season("round_robin", FOUR, match_games=2)
    assert refusal(contest.post("start", **contest.seating([FOUR]))) == (400, "invalid")
    contest.start()
    three = list(contest.entry.values())[:3]
    assert "need two players" in body(contest.post("tables", entries=three), 400)["detail"]


def test_two_reports_of_one_match_are_for_two_of_its_games(season):
    contest = season("round_robin", FOUR[:2], online=True, match_games=3)
    body(contest.organizer.patch(f"{API}/leagues/{contest.league}/", {"counts_reported_games": 1}))
    contest.start()
    ada, ben = contest.entry.values()
    made = [body(contest.post("reports", "Ada", places=p), 201) for p in ([ada, ben], [ben, ada])]
    for report in made:
        body(contest.client("Ben").post(f"{API}/reports/{report['id']}/confirm/"))
    assert [bool(table["result"]) for table in contest.tables()] == [True, True, False]


def test_a_game_after_the_deciding_one_cannot_be_replayed(season):
    contest = season("knockout", "AB", match_games=3)
    contest.start()
    for winner, loser in ("AB", "BA", "BA"):
        win(contest, winner, loser)
    win(contest, "A", "B", game=1, reason="Swapped")
    assert refusal(contest.rule(contest.tables()[2], "replay")) == (409, "not_under_way")


def test_a_game_that_was_entered_ahead_can_be_replayed_after_the_close(season):
    contest = season("round_robin", FOUR[:2], online=True, match_games=2)
    contest.start()
    second = win(contest, "Ada", "Ben")
    body(contest.post("close"))
    assert body(contest.rule(second, "replay"))["game"]


def test_the_leader_wins_a_final_that_the_close_cuts_short(season):
    contest = season("knockout", FOUR[:2], online=True, match_games=3, unfinished="score")
    contest.start()
    win(contest, "Ben", "Ada")
    body(contest.post("close"))
    assert contest.figures("rank") == {"Ben": 1, "Ada": 2}


@pytest.mark.full
def test_a_leader_who_advanced_and_left_later_has_still_won_that_match(cup):
    win(cup, "Dev", "Ada")
    win(cup, "Ben", "Cleo")
    on_round(cup, "end")
    sweep.run()
    body(cup.act_on("Dev", "withdraw"))
    win(cup, "Ben", "Cleo", game=1, reason="Finished by hand")
    assert not games_of(cup, "Ada", "Ben")


@pytest.mark.full
@pytest.mark.parametrize("has_result", [False, True])
def test_in_person_a_leaver_leaves_no_game_of_two_at_once_behind(season, has_result):
    contest = season("knockout", "ABCD", match_games=3, two_at_once=True)
    contest.start()
    if has_result:
        win(contest, "A", "D")
    body(contest.act_on("A", "withdraw"))
    assert [bool(table["result"]) for table in games_of(contest, "A", "D")] == [True] * has_result
    contest.decide()
    body(contest.publish(), 201)
    assert games_of(contest, "B", "D")


def test_a_new_end_date_holds_for_the_games_that_start_later(season):
    contest = season("knockout", FOUR[:2], online=True, match_games=3, round_days=2)
    contest.start()
    win(contest, "Ada", "Ben")
    on_round(contest, "end-date", ends_at=timezone.now() + timedelta(days=30))
    win(contest, "Ben", "Ada")
    [_first, second, third] = contest.rows("rounds")
    assert third["ends_at"] == second["ends_at"]


@pytest.mark.parametrize("name", ["knockout", "round_robin"])
@pytest.mark.parametrize("is_extended", [False, True])
def test_no_game_of_a_match_starts_after_its_date_unless_that_is_moved(season, name, is_extended):
    contest = season(name, FOUR[:2], online=True, match_games=3, unfinished="organizer")
    contest.start()
    let_the_date_pass()
    assert "decide 1 unfinished game" in contest.waits_for()
    if is_extended:
        on_round(contest, "end-date", ends_at=None)
    win(contest, "Ada", "Ben", game=0)
    assert sum(bool(table["game"]) for table in contest.tables()) == 1 + is_extended


@pytest.mark.full
def test_a_match_that_is_added_to_an_ended_round_is_played_whole(season):
    contest = season("round_robin", FOUR[:3], online=True, match_games=2, auto_rounds=False)
    contest.start()
    on_round(contest, "end")
    [rested] = contest.rows("rounds")[0]["byes"]
    contest.admit("Dev")
    pair = (contest.name_of(rested), "Dev")
    assert [table["round"] for table in games_of(contest, *pair)] == [1, 2]
    assert len(contest.tables(2)) == 1


def test_a_player_who_has_won_their_match_ranks_above_those_still_playing(cup):
    win(cup, "Dev", "Ada")
    win(cup, "Dev", "Ada")
    assert cup.order() == ["Dev", "Ben", "Cleo", "Ada"]

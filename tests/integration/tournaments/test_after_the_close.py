"""The games that an organizer can still ask for in a closed season, and no others."""

import pytest

from games.models import Via
from splendor_site.portal import account_deletion
from tests.support.games import person
from tests.support.leagues import API, body, refusal

UPSET = {"Ada": (3, 9), "Dev": (15, 9)}


def cup(season, **settings):
    """Ada has beaten Dev, Ben has beaten Cleo, and it closed before a move in their final."""
    names = ["Ada", "Ben", "Cleo", "Dev"]
    contest = season("knockout", names, online=True, table_size=2, auto_rounds=True, **settings)
    contest.start()
    contest.decide()
    contest.standings()
    body(contest.post("close"))
    return contest


def leave_the_league(contest, name):
    assert contest.of_league("leave", name, now=False).status_code == 204


def delete_account(contest, name):
    account_deletion.delete(person(name), Via.PAGE)


@pytest.mark.full
@pytest.mark.parametrize("how", ["play-off", "replay"])
def test_time_is_not_up_for_a_game_that_is_set_after_the_close(season, mailed, how):
    contest = cup(season)
    mailed()
    if how == "replay":
        body(contest.rule(contest.tables(2)[0], "replay"))
    else:
        body(contest.post("play-offs", rank=1), 201)
    assert "Waiting for 1 game to end" in contest.waits_for()
    assert "results missing" not in mailed()["Operator"]


@pytest.mark.full
def test_a_correction_starts_no_game_until_the_organizer_chooses_so(season):
    contest = cup(season, unfinished="organizer")
    assert "Time is up" in contest.waits_for()
    semi, [final] = contest.tables(1)[0], contest.tables(2)
    assert body(contest.report(semi, UPSET, reason="Swapped"))["warning"]
    assert contest.tables(2) == [final]
    body(contest.organizer.post(f"{API}/tables/{semi['id']}/reseat/", {"replay": True}))
    assert (contest.seated(2), body(contest.get())["stage"]) == ([{"Dev", "Ben"}], "playing")


def test_no_game_is_set_for_someone_who_has_left_the_league_since(season):
    contest = cup(season)
    leave_the_league(contest, "Ben")
    assert refusal(contest.post("play-offs", rank=1)) == (409, "not_playing")
    assert refusal(contest.rule(contest.tables(2)[0], "replay")) == (409, "not_playing")


@pytest.mark.full
@pytest.mark.parametrize("leave", [leave_the_league, delete_account])
def test_a_round_is_played_again_without_whoever_has_left_since(season, leave):
    contest = cup(season)
    leave(contest, "Ben")
    semi = contest.tables(1)[0]
    body(contest.report(semi, UPSET, reason="Swapped"))
    body(contest.organizer.post(f"{API}/tables/{semi['id']}/reseat/", {"replay": True}))
    assert (contest.tables(2), contest.order()[0]) == ([], "Dev")
    body(contest.post("sign-off"))

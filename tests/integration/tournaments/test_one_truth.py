"""A table's result is what every page and mail says, and no action claims more than it did."""

import pytest

from tests.support.games import person
from tests.support.leagues import body
from tests.support.pages import browser_of, page, prefilled, submit

THREE = ["Ada", "Ben", "Cleo"]


@pytest.fixture
def played(season):
    """Ada has won her game against Ben."""
    contest = season("swiss", THREE[:2], online=True, rounds=1, visibility="public")
    contest.start()
    [contest.only] = contest.tables()
    contest.resign(contest.only, "Ben")
    contest.standings()
    return contest


def test_a_correction_shows_wherever_the_game_does(played, mailed):
    mailed()
    body(played.report(played.only, {"Ada": (9, 9), "Ben": (15, 9)}, reason="Ada took back a move"))
    game, ben = played.game(played.only), browser_of(person("Ben"))
    for path in ("/", f"/games/{game['id']}/"):
        assert "You won, by ruling" in ben.get(path).text
    assert "Ada took back a move" in ben.get(f"/games/{game['id']}/").text
    seats = {seat["name"]: at for at, seat in enumerate(game["seats"])}
    assert game["result"]["winners"] == [seats["Ben"]]
    assert game["ruling"]["as_played"]["winners"] == [seats["Ada"]]
    assert "Ben beat Ada (Ben 15, Ada 9)" in mailed()["Ada"]


def test_a_void_game_has_no_winner_and_a_correction_back_removes_the_mark(played):
    body(played.rule(played.only, "void"))
    assert played.game(played.only)["result"]["winners"] == []
    body(played.report(played.only, {"Ada": (0, 0), "Ben": None}, reason="It counts after all"))
    assert played.game(played.only)["ruling"] is None


def test_scores_for_a_game_under_way_are_mailed_as_entered(season, mailed):
    contest = season("swiss", THREE, online=True, table_size=3)
    contest.start()
    mailed()
    body(contest.report(contest.tables()[0], {"Ada": (15, 9), "Ben": (15, 9), "Cleo": (9, 9)}))
    told = mailed()["Cleo"]
    assert "share the win, by ruling" in told
    assert "Cleo share" not in told
    assert "Cleo 9" in told


def test_the_same_scores_are_not_called_saved_and_a_reason_is_kept(played, office, mailed):
    url = page("result", played.only["id"])
    assert "nothing was changed" in submit(office, url, **prefilled(office, url))
    reason = {f"table{played.only['id']}-reason": "Checked with both"}
    text = submit(office, url, **prefilled(office, url) | reason)
    assert ("the result is kept" in text, "Checked with both" in text) == (True, True)
    assert "Checked with both" in mailed()["Ben"]


def test_scores_from_a_stale_page_do_not_vanish(season, office):
    contest = season("swiss", "AB")
    contest.start()
    [table], url = contest.tables(), page("results", contest.id)
    form = prefilled(office, url)
    contest.decide()
    typed = {"0-prestige": 17, "0-cards": 11, "1-prestige": 4, "1-cards": 8}
    answer = office.post(url, form | {f"table{table['id']}-{k}": v for k, v in typed.items()})
    assert ("Enter a reason to correct it" in answer.text, 'value="17"' in answer.text) == (
        True,
        True,
    )


def test_points_are_said_in_full(played, office, mailed):
    body(played.act_on("Ada", "penalties", points=1.25, reason="Late"), 201)
    assert "taken 1.25 off your points: Late" in mailed()["Ada"]
    assert f"{played.figures('points')['Ada']:g}" in office.get(page("tournament", played.id)).text

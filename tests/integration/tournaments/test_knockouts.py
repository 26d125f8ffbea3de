"""Knockouts when players leave, results change and games are tied."""

import pytest

from games.models import Via
from splendor_site.portal import account_deletion
from tests.support.games import person
from tests.support.leagues import API, body, refusal
from tests.support.pages import page

FOUR = ["Ada", "Ben", "Cleo", "Dev"]
UPSET = {"Ada": (3, 9), "Dev": (15, 9)}


@pytest.fixture
def cup(season):
    """Ada has beaten Dev, Ben has beaten Cleo, and their final has opened."""
    contest = season("knockout", FOUR, online=True, table_size=2, auto_rounds=True)
    contest.start()
    contest.decide()
    contest.standings()
    return contest


def delete_account(contest, name):
    account_deletion.delete(person(name), Via.PAGE)


@pytest.mark.full
@pytest.mark.parametrize("leave", [lambda c, n: body(c.act_on(n, "withdraw")), delete_account])
def test_all_go_on_when_the_holder_of_a_bye_leaves(season, leave):
    contest = season("knockout", [*FOUR, "Eli"], online=True, table_size=2, auto_rounds=True)
    contest.start()
    leave(contest, "Ada")
    contest.play_on()
    assert contest.order()[0] == "Ben"
    assert "confirm the final" in contest.waits_for()


@pytest.mark.full
def test_a_corrected_semi_final_seats_the_unplayed_final_again(cup, mailed):
    called_off = cup.tables(2)[0]
    mailed()
    assert body(cup.report(cup.tables(1)[0], UPSET, reason="Swapped"))["warning"] is None
    [final] = cup.tables(2)
    assert set(cup.names_at(final)) == {"Dev", "Ben"}
    assert (cup.game(final)["status"], cup.game(called_off)["status"]) == ("active", "finished")
    told = mailed()
    assert "so you advance to the final" in told["Dev"]
    assert "you do not advance after all" in told["Ada"]
    assert told["Ben"].count("games were restarted after a correction") == 1
    assert "result of game" not in told["Ben"]


@pytest.mark.full
@pytest.mark.parametrize(("replay", "champion"), [(True, "Dev"), (False, "Ada")])
def test_with_the_final_played_it_is_a_warning_and_a_choice(cup, mailed, replay, champion):
    cup.play_on()
    semi = cup.tables(1)[0]
    assert "should have advanced" in body(cup.report(semi, UPSET, reason="Swapped"))["warning"]
    assert refusal(cup.post("sign-off")) == (409, "misseated")
    assert "changes who advances" in mailed()["Operator"]
    reseat = f"{API}/tables/{semi['id']}/reseat/"
    body(cup.organizer.post(reseat, {"replay": replay}))
    assert refusal(cup.organizer.post(reseat, {"replay": replay})) == (409, "nothing_to_choose")
    cup.play_on(first=["Dev"])
    body(cup.post("sign-off"))
    assert cup.order()[0] == champion


@pytest.mark.full
@pytest.mark.parametrize("is_void", [True, False])
def test_a_tied_or_void_final_waits_for_a_play_off(cup, mailed, is_void):
    [final] = cup.tables(2)
    body(
        cup.rule(final, "void") if is_void else cup.report(final, {"Ada": (15, 9), "Ben": (15, 9)})
    )
    assert "Ada and Ben are tied for the title" in mailed()["Operator"]
    assert refusal(cup.post("sign-off")) == (409, "tied")
    cup.resign(body(cup.post("play-offs", rank=1), 201), "Ada")
    assert list(cup.figures("rank").items())[:2] == [("Ben", 1), ("Ada", 2)]
    body(cup.post("sign-off"))


def test_a_tie_at_the_cut_waits_for_a_play_off_or_a_lot(season, office):
    contest = season("swiss", "ABCDEF", table_size=2, rounds=1, cut=2, auto_rounds=True)
    contest.start()
    contest.decide()
    assert "A, B and C are tied for the last place that advances" in contest.waits_for()
    assert contest.tables(2) == []
    assert "Draw lots" in office.get(page("organize", contest.id)).text
    body(contest.post("play-offs", rank=1), 201)
    contest.decide(first="BC")
    assert contest.order()[:2] == ["B", "C"]
    assert contest.seated(2) == [{"B", "C"}]


def test_publishing_over_a_tie_at_the_cut_draws_a_lot_that_the_log_shows(season):
    contest = season("swiss", "ABCDEF", table_size=2, rounds=1, cut=2)
    contest.start()
    contest.decide()
    body(contest.publish(), 201)
    assert "tie.lot" in [line["act"] for line in body(contest.of_league("audit"))["results"]]


def test_who_goes_on_for_a_withdrawn_winner_ranks_above_them(season):
    contest = season("knockout", "ABCD", table_size=2)
    contest.start()
    contest.decide()
    body(contest.act_on("A", "withdraw"))
    body(contest.publish(), 201)
    contest.decide()
    assert contest.order()[:3] == ["B", "D", "A"]


def test_its_last_rounds_have_names(cup, office):
    assert [each["name"] for each in cup.rows("rounds")] == ["Semi-finals", "Final"]
    for route in ("bracket", "games", "organize"):
        text = office.get(page(route, cup.id)).text
        assert ("Final" in text, "Round 2" in text) == (True, False)


def test_a_final_is_not_seated_again_with_someone_who_has_left(cup):
    body(cup.act_on("Ben", "withdraw"))
    body(cup.report(cup.tables(1)[0], UPSET, reason="Swapped"))
    assert (cup.tables(2), cup.order()[:2]) == ([], ["Dev", "Ben"])
    assert "confirm the final" in cup.waits_for()


@pytest.mark.full
def test_a_round_is_paired_again_if_a_correction_sends_fewer_on(cup, mailed):
    [final] = cup.tables(2)
    mailed()
    body(cup.report(cup.tables(1)[0], {"Ada": None, "Dev": None}, reason="Neither came"))
    assert (cup.tables(2), cup.game(final)["ruling"]["void"]) == ([], True)
    assert "the later games are paired again" in mailed()["Ben"]
    assert (cup.order()[0], body(cup.get())["stage"]) == ("Ben", "played_out")


@pytest.mark.parametrize("is_played", [False, True])
def test_a_round_is_paired_again_if_a_correction_sends_more_on(season, is_played):
    contest = season("knockout", "ABCDEFGH", table_size=2, auto_rounds=True)
    contest.start()
    [first] = [table for table in contest.tables() if "A" in contest.names_at(table)]
    body(contest.report(first, {"A": None, "H": None}))
    contest.decide()
    contest.standings()
    if is_played:
        contest.decide()
    corrected = body(contest.report(first, {"A": (15, 9), "H": (3, 9)}, reason="They came"))
    assert bool(corrected["warning"]) == is_played
    if is_played:
        body(contest.organizer.post(f"{API}/tables/{first['id']}/reseat/", {"replay": True}))
    contest.standings()
    assert sorted(map(sorted, contest.seated(2))) == [["A", "D"], ["B", "C"]]


@pytest.mark.full
def test_one_choice_answers_the_warnings_of_both_semi_finals(cup):
    cup.play_on()
    one, other = cup.tables(1)
    body(cup.report(one, UPSET, reason="Swapped"))
    body(cup.report(other, {"Ben": (3, 9), "Cleo": (15, 9)}, reason="Swapped"))
    body(cup.organizer.post(f"{API}/tables/{one['id']}/reseat/", {"replay": True}))
    assert cup.seated(2) == [{"Dev", "Cleo"}]
    assert [table["warning"] for table in cup.tables(1)] == [None, None]

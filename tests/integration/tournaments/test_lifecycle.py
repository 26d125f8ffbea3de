"""A season's stages, what it waits for, and who is told."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from games.models import Game
from tests.support.games import person
from tests.support.leagues import body
from tests.support.pages import page, prefilled, submit
from tournaments.formats.swiss import Swiss
from tournaments.models import Round, Tournament
from tournaments.services import sweep
from tournaments.services.core import seating

FOUR = ["Ada", "Ben", "Cleo", "Dev"]


@pytest.mark.full
def test_a_fault_stops_one_season_and_is_told_once(season, mailed, office, monkeypatch, clock):
    broken = season("swiss", "ABCD", table_size=2, auto_rounds=True)
    sister = season("knockout", "ABCD", table_size=2, auto_rounds=True, league=broken.league)
    Tournament.objects.get(pk=broken.id).league.organizers.add(person("Olga"))
    for contest in (broken, sister):
        contest.start()
        contest.decide()
    with monkeypatch.context() as patch:
        patch.setattr(Swiss, "pair_regular", lambda *_: {}["seed"])
        told = mailed()
        assert ("KeyError" in told["Operator"], "KeyError" in told["Olga"]) == (True, False)
        assert "stopped by an error" in told["Olga"]
        assert (len(broken.tables(2)), len(sister.tables(2))) == (0, 1)
        assert "site error" in broken.waits_for()
        assert "An error has stopped the season Winter" in office.get("/staff/").text
        clock.shift(timedelta(minutes=2))
        assert not mailed()
    clock.shift(timedelta(minutes=2))
    assert "2 tables" in broken.waits_for()


def test_organizers_hear_when_an_overdue_round_finishes(season, mailed, clock):
    settings = {"table_size": 2, "round_days": 1, "unfinished": "organizer", "rounds": 2}
    contest = season("swiss", FOUR, online=True, **settings)
    contest.start()
    clock.shift(timedelta(hours=25))
    assert "to decide 2 unfinished games" in mailed()["Operator"]
    for table in contest.tables():
        contest.resign(table, contest.names_at(table)[0])
    assert "you can publish the next" in mailed()["Operator"]
    assert not mailed()["Operator"]


def test_organizers_hear_when_departures_end_a_season(season, mailed):
    contest = season("swiss", FOUR, online=True, rounds=3)
    contest.start()
    contest.decide()
    assert "you can publish the next" in mailed()["Operator"]
    for name in FOUR[1:]:
        body(contest.act_on(name, "withdraw", by=name))
    assert "confirm the final standings" in mailed()["Operator"]


def test_a_game_under_way_names_whom_it_waits_for(season):
    contest = season("swiss", FOUR[:2], online=True)
    contest.start(["Ben", "Ada"])
    assert contest.waits_for() == "Waiting for 1 game to end, with Ben to move."


def test_a_correction_after_the_sign_off_reopens_the_season(season, mailed):
    contest = season("swiss", FOUR[:2], online=True, rounds=1)
    contest.start()
    contest.play_on()
    body(contest.post("sign-off"))
    mailed()
    body(contest.report(contest.tables()[0], {"Ada": (9, 9), "Ben": (15, 9)}, reason="Swapped"))
    assert (body(contest.get())["stage"], body(contest.get())["signed_off_at"]) == ("closed", None)
    told = mailed()
    assert all("the standings have been reopened" in told[name] for name in FOUR[:2])
    assert "confirm the final standings" in told["Operator"]
    body(contest.post("sign-off"))
    assert "The winner: Ben" in mailed()["Ada"]


@pytest.fixture
def large(season, monkeypatch):
    """All at once, with more games than one request starts."""
    monkeypatch.setattr(seating, "GAMES_AT_ONCE", 4)
    contest = season(
        "round_robin", [*FOUR, "Eli", "Fay"], online=True, table_size=2, all_at_once=True
    )
    contest.start()
    return contest


def test_no_game_starts_after_the_close(large):
    body(large.post("close"))
    sweep.run()
    assert list(Game.objects.values_list("status", flat=True)) == ["finished"] * 4


def test_rounds_that_run_at_once_end_and_print_together(large, office):
    for _ in range(4):
        sweep.run()
    last = Round.objects.last()
    assert office.get(page("sheets", last.pk)).text.count("Round 1") >= 1
    assert "All rounds: end now?" in office.get(page("end-round", last.pk)).text
    submit(office, page("end-round", last.pk))
    assert list(Game.objects.values_list("status", flat=True)) == ["finished"] * 15


def test_a_season_made_by_mistake_is_deleted(season, mailed):
    contest = season("swiss", ["Ada"], online=True)
    contest.invite("Ben")
    mailed()
    assert contest.client("Ada").delete(contest.url()).status_code == 403
    assert contest.organizer.delete(contest.url()).status_code == 204
    assert contest.get().status_code == 404
    assert "Winter is cancelled" in mailed()["Ada"]
    assert body(contest.of_league("audit"))["results"][0]["act"] == "tournament.deleted"


def test_right_after_the_last_result_organize_is_true(season, office):
    contest = season("swiss", "ABCD", rounds=1)
    contest.start()
    contest.standings()
    contest.decide()
    text = office.get(page("organize", contest.id)).text
    assert ("Confirm final standings" in text, "Tied" in text, "Draft" in text) == (
        True,
        False,
        False,
    )


def despite(warned):
    return {
        "despite": BeautifulSoup(warned.text, "html.parser").find(
            type="hidden", attrs={"name": "despite"}
        )["value"]
    }


def test_a_round_set_by_hand_warns_of_those_it_leaves_out(season, office):
    contest = season("swiss", "ABCD", table_size=2)
    body(contest.post("draft", **contest.seating(["AB"])))
    form = prefilled(office, page("draft", contest.id)) | {"publish": ""}
    assert "given a bye: C and D" in (warned := office.post(page("draft", contest.id), form)).text
    assert body(contest.get())["stage"] == "entering"
    assert "Published: Round 1." in submit(
        office, page("draft", contest.id), **form | despite(warned)
    )


def test_adding_a_table_warns_of_a_second_game(season, office):
    contest = season("swiss", "ABC", table_size=2)
    contest.start("AB")
    form = {"player1": contest.entry["A"], "player2": contest.entry["C"]}
    warned = office.post(page("add-table", contest.id), form)
    assert "A would have one more game" in warned.text
    assert len(contest.tables()) == 1
    submit(office, page("add-table", contest.id), **form | despite(warned))
    assert len(contest.tables()) == 2


def test_a_setting_changes_only_until_its_stage_and_is_logged_by_its_label(season):
    contest = season("swiss", "ABCD", table_size=2)
    contest.start()
    late = contest.organizer.patch(contest.url(), {"table_size": 4})
    assert "Players per table" in body(late, 409)["detail"]
    contest.configure(round_days=5, turn_seconds=86400)
    detail = body(contest.of_league("audit"))["results"][0]["detail"]
    assert ("Days per round: none → 5" in detail, "_" in detail) == (True, False)


def test_a_second_replay_from_a_stale_page_starts_no_third_game(season):
    contest = season("swiss", FOUR[:2], online=True)
    contest.start()
    for _ in range(2):
        body(contest.rule(contest.tables()[0], "replay"))
    assert Game.objects.count() == 2


def test_a_change_of_format_is_mailed_and_a_page_from_before_it_says_so(season, office, mailed):
    contest = season("swiss", FOUR, online=True)
    stale = prefilled(office, page("settings", contest.id))
    contest.configure(format="knockout")
    assert "Only the best advance" in mailed()["Ada"]
    assert "format has changed" in submit(office, page("settings", contest.id), **stale)


@pytest.mark.parametrize(
    ("format_", "settings"), [("round_robin", {"cut": 2}), ("groups", {"division_size": 2})]
)
def test_a_tied_title_is_asked_about_when_too_few_are_left_for_the_knockout(
    season, format_, settings
):
    contest = season(format_, "ABCD", table_size=2, **settings)
    contest.start()
    contest.decide(round_=1)
    for name in "ABC":
        body(contest.act_on(name, "withdraw"))
    assert "are tied for the title" in contest.waits_for()
    body(contest.post("lots", rank=1), 201)
    assert "confirm the final" in contest.waits_for()
    body(contest.post("sign-off"))

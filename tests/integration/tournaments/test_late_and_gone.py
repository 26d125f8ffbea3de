"""Players who come after the start or leave before the end."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from tests.support.games import person
from tests.support.leagues import body, refusal
from tests.support.pages import page
from tournaments.models import Entry, Tournament

SIX = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"]


def accept(contest, *names):
    for name in names:
        body(contest.post("accept", name))


def opponents(contest, name):
    return {other for table in contest.seated() if name in table for other in table} - {name}


@pytest.fixture
def divisions(season):
    """Played out: Cleo is last in the first, and Dev first in the second."""
    settings = {"table_size": 2, "division_size": 3, "promoted": 1, "all_at_once": True}
    contest = season("divisions", SIX, online=True, **settings)
    contest.start()
    contest.play_on()
    return contest


@pytest.mark.full
def test_a_void_table_to_come_does_not_keep_a_leaver_in_the_rounds(season):
    contest = season("round_robin", SIX[:4], online=True, table_size=2, auto_rounds=True)
    contest.start()
    voided = next(table for table in contest.tables(3) if "Dev" not in contest.names_at(table))
    body(contest.rule(voided, "void"))
    body(contest.act_on("Dev", "withdraw"))
    contest.play_on()
    assert Game.objects.filter(seats__player=person("Dev")).count() == 1
    assert "confirm the final" in contest.waits_for() or "tied" in contest.waits_for()


@pytest.mark.full
def test_a_promoted_player_who_answers_late_plays_in_their_division(divisions):
    body(divisions.post("sign-off"))
    spring = divisions.successor()
    accept(spring, "Ada", "Ben", "Cleo", "Eli", "Fay")
    spring.start()
    accept(spring, "Dev")
    assert opponents(spring, "Dev") == {"Ada", "Ben"}
    assert all(table["game"] for table in spring.tables())


def test_an_organizer_can_move_anyone_to_another_division(season, mailed):
    contest = season("divisions", SIX, online=True, table_size=2, division_size=3)
    contest.start()
    assert refusal(contest.act_on("Fay", "move", division=3, reason="No")) == (400, "invalid")
    body(contest.act_on("Fay", "move", division=1, reason="Too good"))
    assert "moved you to Division 1" in mailed()["Fay"]
    assert opponents(contest, "Fay") & {"Ada", "Ben", "Cleo"}


@pytest.mark.full
def test_the_runner_up_goes_up_for_a_winner_who_has_left(divisions, office, mailed):
    body(divisions.act_on("Dev", "withdraw"))
    divisions.standings()
    text = office.get(page("tournament", divisions.id)).text
    assert (text.count(">promoted<"), text.count(">relegated<")) == (1, 1)
    body(divisions.post("sign-off"))
    told = mailed()
    assert ("You are promoted" in told["Eli"], "You are relegated" in told["Cleo"]) == (True, True)
    spring = divisions.successor()
    placed = {spring.name_of(row["id"]): row["division"] for row in spring.rows("entries")}
    assert placed == {"Ada": 1, "Ben": 1, "Eli": 1, "Cleo": 2, "Fay": 2}


def test_after_an_all_at_once_start_of_pairs_a_latecomer_meets_everyone(season):
    contest = season("round_robin", SIX[:4], online=True, table_size=2, all_at_once=True)
    contest.invite("Eli")
    contest.start()
    accept(contest, "Eli")
    assert opponents(contest, "Eli") == set(SIX[:4])


def test_a_latecomer_moves_first_in_some_of_their_games(season):
    contest = season("round_robin", SIX[:5], online=True, table_size=2, all_at_once=True)
    contest.invite("Fay")
    contest.start()
    accept(contest, "Fay")
    firsts = [table["entries"][0] for table in contest.tables()]
    assert firsts.count(contest.entry["Fay"]) in {2, 3}


@pytest.mark.full
def test_where_no_fair_games_are_left_they_and_the_organizer_are_told(season, mailed, office):
    contest = season("round_robin", SIX, online=True, table_size=3, rounds=2, all_at_once=True)
    contest.invite("Gus")
    contest.start()
    mailed()
    assert body(contest.post("accept", "Gus"))["waits"]
    told = mailed()
    assert "so you have no games" in told["Gus"]
    assert "Gus joined after all games were paired" in told["Operator"]
    body(contest.post("tables", entries=[contest.entry[n] for n in ("Gus", "Ada", "Ben")]), 201)
    assert Entry.objects.exclude(waits="").count() == 0


def test_a_latecomer_is_told_when_the_rounds_that_were_to_come_go(season, mailed):
    contest = season("swiss", SIX[:4], online=True, rounds=2)
    contest.start()
    contest.admit("Eli")
    assert not mailed()["Eli"]
    contest.configure(rounds=1)
    assert "so you have no games" in mailed()["Eli"]


def test_whoever_was_entered_in_person_is_asked_before_playing_online(season, mailed):
    first = season("swiss", ["Ada", "Ben"], online=True)
    assert first.of_league("leave", by="Ben", reason="Moving").status_code == 204
    contest = season("swiss", ["Guest"], league=first.league)
    contest.admit("Ada", "Cleo")
    contest.invite("Ben")
    mailed()
    contest.configure(in_person=False)
    contest.start()
    assert contest.seated() == [{"Ada", "Cleo"}]
    assert "Your turn" not in (invitation := mailed()["Ben"])
    assert "invit" in invitation
    states = {contest.name_of(row["id"]): row["state"] for row in contest.rows("entries")}
    assert (states["Ben"], states["Guest"]) == ("invited", "withdrawn")


@pytest.mark.full
@pytest.mark.parametrize("format_", ["swiss", "ladder"])
def test_a_next_season_changes_its_format_cleanly(divisions, format_):
    body(divisions.post("sign-off"))
    spring = divisions.successor()
    spring.configure(format=format_)
    accept(spring, *SIX)
    spring.start()
    assert {row["division"] for row in spring.rows("entries")} == {None}
    if format_ == "ladder":
        spring.beat("Fay", "Eli")
    else:
        spring.decide(first=["Fay"])
    assert spring.standings()["Fay"]["rank"] == (1 if format_ == "swiss" else 5)


def test_the_next_season_keeps_its_length(season, clock):
    closes_at = (timezone.now() + timedelta(days=40)).isoformat()
    contest = season("swiss", SIX[:2], online=True, closes_at=closes_at)
    contest.start()
    contest.play_on()
    body(contest.post("sign-off"))
    spring = Tournament.objects.get(pk=contest.successor().id)
    length = spring.closes_at - spring.starts_at
    assert length == pytest.approx(timedelta(days=40), abs=timedelta(minutes=1))


def test_in_person_players_with_an_address_get_the_standings_and_can_dispute(season, mailed):
    contest = season("swiss", [], rounds=1)
    contest.invite("Ada", "Ben")
    contest.start()
    contest.decide()
    assert not mailed()["Ben"]
    body(contest.post("sign-off"))
    assert "Your rank is 2 of 2" in mailed()["Ben"]
    assert body(contest.rule(contest.tables()[0], "dispute", by="Ben"))["disputed"]
    told = mailed()["Operator"]
    assert "a result is disputed" in told
    ada, ben = (entry["name"] for entry in body(contest.get("standings"))["results"])
    assert f'({ada} 15, {ben} 14).\n\n{ben} disputes this result: "Because"' in told


@pytest.mark.full
def test_a_withdrawal_after_the_sign_off_is_refused(divisions):
    body(divisions.post("sign-off"))
    assert refusal(divisions.act_on("Ada", "withdraw")) == (409, "closed")


def test_a_latecomer_to_a_full_division_gives_nobody_else_a_further_game(season):
    contest = season("divisions", "ABCD", table_size=3, rounds=1, all_at_once=True)
    contest.start()
    contest.enter_names("E")
    assert contest.seated() == [set("ABCD")]
    assert "you have no games" in contest.rows("entries")[-1]["waits"]


@pytest.mark.full
def test_no_promotion_is_promised_once_the_next_season_is_divided(divisions, mailed):
    body(divisions.post("sign-off"))
    divisions.successor()
    table = next(t for t in divisions.tables() if set(divisions.names_at(t)) == {"Dev", "Eli"})
    body(divisions.report(table, {"Dev": (9, 9), "Eli": (15, 9)}, reason="Swapped"))
    assert "divisions do not change" in mailed()["Operator"]
    body(divisions.post("sign-off"))
    assert "You are promoted" not in mailed()["Eli"]


@pytest.mark.full
@pytest.mark.parametrize(("rounds", "told"), [(1, 1), (2, 0)])
def test_all_at_once_a_bye_is_mailed_to_whoever_has_nothing_else(season, mailed, rounds, told):
    contest = season("round_robin", SIX[:5], online=True, all_at_once=True, rounds=rounds)
    contest.start()
    seated = set().union(*contest.seated())
    readers = {name for name, text in mailed().items() if "you have a bye" in text}
    assert (readers, len(readers)) == (set(SIX[:5]) - seated, told)


def test_whoever_comes_back_too_late_is_not_told_that_they_had_no_games(season, mailed):
    contest = season("round_robin", SIX[:4], online=True, rounds=1)
    contest.start()
    body(contest.act_on("Dev", "withdraw"))
    body(contest.act_on("Dev", "invite-again"))
    accept(contest, "Dev")
    assert "so you get no more games" in mailed()["Dev"]

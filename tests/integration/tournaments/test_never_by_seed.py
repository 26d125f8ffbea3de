"""No title or place in a later knockout round goes by seed without the organizer being asked."""

import pytest

from tests.support.leagues import API, body, refusal
from tests.support.pages import page

FOUR = ["Ada", "Ben", "Cleo", "Dev"]


@pytest.fixture
def cup(season):
    """Its semi-finals are A against D, and B against C."""
    contest = season("knockout", "ABCD", table_size=2, auto_rounds=True)
    contest.start()
    return contest


def semi_final(contest, name="A"):
    return next(table for table in contest.tables(1) if name in contest.names_at(table))


@pytest.mark.full
@pytest.mark.parametrize(("players", "level"), [("ABCD", "A and B"), ("ABC", "A and B")])
def test_closed_before_its_final_those_still_in_are_level(season, players, level):
    contest = season("knockout", players, table_size=2)
    contest.start()
    contest.decide()
    body(contest.post("close"))
    assert f"{level} are tied for the title" in contest.waits_for()
    assert refusal(contest.post("sign-off")) == (409, "tied")
    body(contest.post("play-offs", rank=1), 201)
    contest.decide(first="B")
    assert list(contest.figures("rank").items())[:2] == [("B", 1), ("A", 2)]


@pytest.mark.full
@pytest.mark.parametrize("how", ["void", "level without cards"])
def test_a_semi_final_that_was_not_played_out_waits_for_the_organizer(cup, how):
    semi = semi_final(cup)
    if how == "void":
        body(cup.rule(semi, "void"))
    else:
        scores = [{"entry": entry, "prestige": 15} for entry in semi["entries"]]
        body(cup.organizer.post(f"{API}/tables/{semi['id']}/result/", {"scores": scores}))
    cup.decide()
    assert "A and D are tied for a place in the next round" in cup.waits_for()
    assert cup.tables(2) == []
    body(cup.post("play-offs", rank=2), 201)
    cup.decide(first="D")
    cup.standings()
    assert cup.seated(2) == [{"D", "B"}]


def test_two_void_semi_finals_are_two_ties(cup):
    for table in cup.tables():
        body(cup.rule(table, "void"))
    assert sorted(cup.figures("rank").values()) == [1, 1, 3, 3]
    winners = [body(cup.post("lots", rank=rank), 201)["order"][0] for rank in (3, 2)]
    cup.standings()
    assert cup.seated(2) == [set(map(cup.name_of, winners))]


def test_voiding_a_semi_final_calls_off_the_unplayed_final(cup):
    cup.decide(first="D")
    cup.standings()
    body(cup.rule(semi_final(cup), "void"))
    assert "A and D are tied for a place in the next round" in cup.waits_for()
    assert cup.tables(2) == []


def test_games_that_were_stopped_level_send_nobody_on(season):
    contest = season("knockout", FOUR, online=True, table_size=2, auto_rounds=True)
    contest.start()
    body(contest.organizer.post(f"{API}/rounds/{contest.rows('rounds')[0]['id']}/end/"))
    assert "their game was not finished" in contest.waits_for()


def test_a_full_tie_that_was_played_out_goes_by_seed_and_the_page_says_so(cup, office):
    semi = semi_final(cup)
    body(cup.report(semi, {"A": (15, 9), "D": (15, 9)}))
    cup.decide()
    cup.standings()
    assert cup.seated(2) == [{"A", "B"}]
    assert "so the higher seed advances" in office.get(page("table", semi["id"])).text
    assert "higher seed" not in office.get(page("table", semi_final(cup, "B")["id"])).text


def test_in_person_the_next_best_replaces_a_finalist_who_withdraws(cup):
    cup.decide()
    cup.standings()
    body(cup.act_on("A", "withdraw"))
    assert cup.seated(2) == [{"D", "B"}]
    cup.decide()
    assert cup.order() == ["B", "D", "A", "C"]


def test_a_tie_for_a_withdrawn_finalists_seat_waits(season):
    contest = season("swiss", "ABCD", table_size=4, rounds=1, cut=2, auto_rounds=True)
    contest.start()
    marks = {"A": (15, 9), "B": (12, 9), "C": (9, 9), "D": (9, 9)}
    body(contest.report(contest.tables()[0], marks))
    contest.standings()
    body(contest.act_on("A", "withdraw"))
    assert "C and D are tied for the last place that advances" in contest.waits_for()


def test_no_medal_is_shown_before_the_final_is_played(cup, office):
    for medals in (0, 0, 1):
        cup.standings()
        assert office.get(page("tournament", cup.id)).text.count("place-1") == medals
        cup.decide()

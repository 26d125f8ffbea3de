"""Groups, then a knockout."""

import pytest

from tests.support.leagues import body, refusal
from tests.support.pages import page
from tests.support.sweeps import sampled

SETTINGS = {"table_size": 2, "all_at_once": True, "auto_rounds": True}


def groups(contest):
    found = {}
    for row in contest.rows("entries"):
        found[row["division"]] = found.get(row["division"], "") + row["name"]
    return [found[number] for number in sorted(found)]


@pytest.mark.full
def test_winners_meet_the_other_groups_runners_up(season, office):
    contest = season("groups", "ABCDEFGH", **SETTINGS)
    contest.start()
    assert (groups(contest), len(contest.tables())) == (["ADEH", "BCFG"], 12)
    contest.standings()
    text = office.get(page("tournament", contest.id)).text
    assert ("Group B" in text, "Division" in text) == (True, False)
    contest.decide()
    contest.standings()
    assert contest.seated()[-2:] == [{"A", "C"}, {"B", "D"}]
    contest.play_on(first="D")
    assert contest.figures("rank") == dict(zip("DABCEFHG", [1, 2, 3, 4, 5, 5, 7, 7], strict=True))
    assert body(contest.post("sign-off"))["stage"] == "signed_off"


@pytest.mark.parametrize(
    "players", sampled(["AB", "ABCDE", "ABCDEFGHIJKLM"], quick=["AB", "ABCDE"])
)
@pytest.mark.parametrize("promoted", [1, 3])
def test_any_field_gives_one_champion(season, players, promoted):
    contest = season("groups", players, promoted=promoted, **SETTINGS)
    contest.start()
    contest.play_on()
    body(contest.post("sign-off"))
    assert (contest.order()[0], contest.rows("rounds")[-1]["name"]) == ("A", "Final")


def test_a_tie_for_a_groups_last_place_in_the_knockout_waits(season):
    contest = season("groups", "ABCD", division_size=2, promoted=1, **SETTINGS)
    contest.start()
    drawn = next(table for table in contest.tables() if "B" in contest.names_at(table))
    body(contest.report(drawn, {"B": (15, 9), "C": (15, 9)}))
    contest.decide()
    assert "B and C are tied for the last place that advances" in contest.waits_for()
    body(contest.post("play-offs", rank=contest.figures("rank")["B"]), 201)
    contest.play_on(first="C")
    assert contest.seated()[-1] == {"A", "C"}


def test_closed_before_the_knockout_the_winners_are_level(season):
    contest = season("groups", "ABCD", division_size=2, table_size=2)
    contest.start()
    contest.decide()
    body(contest.post("close"))
    assert refusal(contest.post("sign-off")) == (409, "tied")
    body(contest.post("lots", rank=1), 201)
    assert sorted(contest.figures("rank").values()) == [1, 2, 3, 3]


def test_a_latecomer_joins_the_smallest_group(season):
    contest = season("groups", "ABCDEFG", **SETTINGS)
    contest.start()
    contest.enter_names("H")
    assert [len(group) for group in groups(contest)] == [4, 4]
    assert sum("H" in table for table in contest.seated()) == 3


def test_someone_must_go_on(season):
    contest = season("groups", "AB")
    assert refusal(contest.organizer.patch(contest.url(), {"promoted": 0})) == (400, "invalid")


@pytest.mark.full
def test_a_latecomer_gets_the_games_and_points_that_the_rest_of_their_group_gets(season):
    contest = season("groups", "ABCD", table_size=2, auto_rounds=True)
    contest.start()
    contest.enter_names("E")
    contest.play_on()
    assert contest.figures("points") == dict(zip("ABCDE", [24, 18, 12, 6, 0], strict=True))


@pytest.mark.full
def test_players_hear_whether_they_go_on_and_the_standings_say_how_far_each_came(
    season, mailed, office
):
    contest = season("groups", ["Ada", "Ben", "Cleo", "Dev"], online=True, **SETTINGS)
    contest.start()
    contest.standings()
    assert ">advances<" not in office.get(page("tournament", contest.id)).text
    contest.decide()
    told = mailed()
    assert "You advance to the final" in told["Ben"]
    assert "You did not advance" in told["Cleo"]
    text = office.get(page("tournament", contest.id)).text.partition("<h2>Groups")[0]
    assert (text.count(">Final<"), text.count(">Group A<")) == (2, 2)

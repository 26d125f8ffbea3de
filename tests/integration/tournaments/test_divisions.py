"""A division changes only by promotion, relegation or the organizer."""

import csv

import pytest
from django.utils import timezone

from tests.support.leagues import body, refusal
from tests.support.pages import fill_in, page
from tournaments.models import Tournament

TWELVE = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lea"]


def divisions(contest):
    found = {}
    for row in contest.rows("entries"):
        found.setdefault(row["division"], set()).add(contest.name_of(row["id"]))
    return [found[number] for number in sorted(found)]


@pytest.mark.full
def test_the_next_season_keeps_its_divisions_while_answers_are_missing(season, office, mailed):
    winter = season("divisions", TWELVE, online=True, division_size=4, promoted=1)
    winter.start()
    winter.play_on()
    body(winter.post("sign-off"))
    spring, late = winter.successor(), ["Jo", "Kit", "Lea"]
    due = [{"Ada", "Ben", "Cleo", "Eli"}, {"Dev", "Fay", "Gus", "Ida"}, {"Hal", *late}]
    for name in TWELVE[:9]:
        body(spring.post("accept", name))
    text = office.get(page("organize", spring.id)).text
    assert ("Not answered yet: 3" in text, "Hal is alone in Division 3" in text) == (True, True)
    spring.start()
    told = mailed()
    assert (divisions(spring), spring.seated()) == (due, due[:2])
    assert "You have no opponent yet" in told["Hal"]
    assert "Hal is alone in Division 3" in told["Operator"]
    for name in late:
        body(spring.post("accept", name))
    assert (divisions(spring), spring.seated()) == (due, due)
    assert {row["waits"] for row in spring.rows("entries")} == {None}


def test_a_player_who_is_alone_when_the_season_starts_by_itself_is_told(season, mailed):
    contest = season("divisions", TWELVE[:4], online=True, table_size=2, division_size=2)
    body(contest.act_on("Cleo", "move", division=1, reason="Too good"))
    Tournament.objects.update(starts_at=timezone.now(), alarm_at=timezone.now())
    assert "You have no opponent yet" in mailed()["Dev"]


def test_newcomers_push_nobody_out_of_the_lowest_division(season):
    winter = season("divisions", "ABCDEFGHIJ", division_size=4, promoted=0, rounds=1)
    winter.start()
    winter.play_on()
    body(winter.post("sign-off", share_ties=True))
    winter.id = body(winter.post("next-season", name="Spring"), 201)["id"]
    winter.entry = {row["name"]: row["id"] for row in winter.rows("entries")}
    winter.enter_names("Y", "Z")
    assert divisions(winter) == [set("ABCDE"), set("FGHIJ"), set("YZ")]


@pytest.mark.parametrize(
    ("format_", "due"), [("divisions", ["BCD", "AEFGH"]), ("groups", ["DEH", "ABCFG"])]
)
def test_a_move_before_the_first_start_holds_and_moves_nobody_else(season, format_, due):
    contest = season(format_, "ABCDEFGH", table_size=2, division_size=4)
    body(contest.act_on("A", "move", division=2, reason="Out of practice"))
    assert divisions(contest) == list(map(set, due))
    contest.start()
    assert divisions(contest) == list(map(set, due))


@pytest.mark.parametrize(("size", "all_at_once"), [(2, False), (4, False), (4, True)])
def test_a_swap_in_the_draft_changes_groups(season, office, size, all_at_once):
    settings = {"table_size": size, "division_size": 4, "all_at_once": all_at_once}
    contest = season("groups", "ABCDEFGH", **settings)
    swap = {contest.entry["A"]: contest.entry["B"], contest.entry["B"]: contest.entry["A"]}
    drafted = body(contest.post("draft"))["tables"]
    tables = [[swap.get(entry, entry) for entry in table["entries"]] for table in drafted]
    body(contest.post("draft", tables=tables))
    assert "Group B" in office.get(page("draft", contest.id)).text
    fill_in(office, page("draft", contest.id), publish="")
    assert divisions(contest) == [set("BDEH"), set("ACFG")]
    assert all(any(table <= group for group in divisions(contest)) for table in contest.seated())
    assert "Group B" in office.get(page("sheets", contest.rows("rounds")[0]["id"])).text


@pytest.fixture
def played(season):
    contest = season(
        "divisions", TWELVE[:6], online=True, table_size=3, division_size=3, promoted=1
    )
    contest.start()
    return contest


@pytest.mark.full
def test_ranks_start_at_1_in_each_division(played, office, mailed):
    played.play_on()
    body(played.post("sign-off"))
    assert list(played.figures("division_rank").values()) == [1, 2, 3, 1, 2, 3]
    assert "Your rank is 1 of 3 in Division 2. You are promoted" in mailed()["Dev"]
    rows = csv.reader(office.get(page("export", played.id)).text.splitlines()[1:])
    assert [row[0] for row in rows] == list("123123")
    assert office.get(page("tournament", played.id)).text.count("place-1") == 2


@pytest.mark.full
def test_a_tie_for_promotion_cannot_be_shared(played, office):
    lower = next(table for table in played.tables() if "Dev" in played.names_at(table))
    body(played.report(lower, {"Dev": (15, 9), "Eli": (15, 9), "Fay": (3, 9)}))
    played.play_on()
    assert refusal(played.post("sign-off", share_ties=True)) == (409, "tied")
    assert "Share the title" not in office.get(page("organize", played.id)).text
    body(played.post("play-offs", rank=4), 201)
    played.play_on(first=["Eli"])
    body(played.post("sign-off"))
    assert divisions(played.successor())[0] == {"Ada", "Ben", "Eli"}


@pytest.mark.full
def test_changing_how_many_go_up_reopens_the_season(played, mailed):
    played.play_on()
    body(played.post("sign-off"))
    assert played.configure(promoted=0)["stage"] == "closed"
    assert "no longer final" in mailed()["Dev"]


def test_group_tables_stay_in_view_during_the_knockout(season, office):
    contest = season("groups", "ABCD", table_size=2, division_size=2, promoted=1, auto_rounds=True)
    contest.start()
    contest.decide()
    assert (contest.standings().keys(), contest.seated(2)) == (set("ABCD"), [{"A", "B"}])
    groups = office.get(page("tournament", contest.id)).text.partition("<h2>Groups</h2>")[2]
    assert groups.index("Group A") < groups.index(">D<") < groups.index("Group B")


def test_a_running_season_marks_places_once_the_division_has_a_result(season, office):
    contest = season("divisions", "ABCDEFGH", table_size=2, division_size=4, promoted=1)
    contest.start()
    contest.standings()
    url, words = page("tournament", contest.id), ("promot", "relegat")
    assert not any(f">{word}" in office.get(url).text for word in words)
    lower = next(table for table in contest.tables(1) if "H" in contest.names_at(table))
    body(contest.report(lower, {n: (15 if n == "H" else 3, 9) for n in contest.names_at(lower)}))
    contest.standings()
    tags = [row.advancement for row in office.get(url).context["standings"]]
    assert list(filter(None, tags)) == ["promotion place"]


@pytest.mark.full
def test_outdated_standings_mark_nobody_as_going_up(played, office):
    lower = next(table for table in played.tables() if "Dev" in played.names_at(table))
    body(played.report(lower, {"Dev": (15, 9), "Eli": (15, 9), "Fay": (3, 9)}))
    played.play_on()
    body(played.post("play-offs", rank=4), 201)
    played.decide(first=["Eli"])
    assert ">promoted<" not in office.get(page("tournament", played.id)).text
    played.standings()
    assert ">promoted<" in office.get(page("tournament", played.id)).text

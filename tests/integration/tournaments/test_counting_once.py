"""An imported game counts once, for the right person."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.games import person
from tests.support.leagues import API, body
from tests.support.pages import browser_of, fill_in, page, submit
from tests.support.pasts import elo, ratings_of, upload
from tournaments.models import League, Member, PastGame

HEADER = "Date,Winner,Loser"
THREE = f"{HEADER} | 2024-01-05,Ada,Ben | 2024-01-12,Cleo,Dev | 2024-01-19,Ben,Cleo"


def member(name):
    return Member.objects.get(user=person(name))


def codes(answer):
    return [question["code"] for question in body(answer)["questions"]]


def past(contest):
    rows = body(contest.of_league("history"))["results"]
    return sorted((row["date"], *(each["name"] for each in row["scores"])) for row in rows)


@pytest.mark.parametrize(
    ("old", "new"),
    [("01-12", "02-13"), ("Cleo,Dev", "Dev,Cleo"), ("Cleo,Dev", "Cleo,Eli"), ("2024", "2023")],
)
def test_a_corrected_file_asks_and_then_replaces_the_old_games(ladder, old, new):
    body(upload(ladder, THREE))
    before, text = past(ladder), THREE.replace(old, new)
    assert (codes(upload(ladder, text)), past(ladder)) == (["corrections"], before)
    assert body(upload(ladder, text, "corrections=replace"))["new"] == 0
    assert past(ladder) == sorted(tuple(row.split(",")) for row in text.split(" | ")[1:])


def test_a_game_that_is_only_alike_is_added(ladder):
    body(upload(ladder, THREE))
    assert body(upload(ladder, f"{HEADER} | 2025-01-05,Ada,Ben"))["new"] == 1
    assert body(upload(ladder, THREE.replace("01-12", "02-13"), "corrections=add"))["new"] == 1
    assert PastGame.objects.count() == 5


def test_a_game_that_was_played_here_is_not_added_also_once_its_date_is_corrected(ladder):
    ladder.beat("Ben", "Ada")
    ladder.standings()
    text = f"{HEADER} | {timezone.localdate()},Ben,Ada | 2024-01-05,Cleo,Dev"
    first = body(upload(ladder, text.replace(str(timezone.localdate()), "2024-01-01")))
    body(upload(ladder, text, "corrections=replace"))
    assert ratings_of(ladder)["Ben"] == 1516
    ladder.organizer.delete(f"{API}/imports/{first['id']}/")
    assert body(upload(ladder, text))["new"] == 1


def test_an_imported_game_that_is_then_reported_counts_once(ladder):
    text, places = (
        f"{HEADER} | {timezone.localdate()},Ben,Ada",
        [ladder.entry[n] for n in ("Ben", "Ada")],
    )
    body(upload(ladder, text))
    for games in (1, 2):
        report = body(ladder.post("reports", "Ben", places=places), 201)["id"]
        body(ladder.client("Ada").post(f"{API}/reports/{report}/confirm/"))
        ladder.standings()
        assert ratings_of(ladder) == pytest.approx(elo([(0, {"Ben": 1, "Ada": 0})] * games))
        assert (past(ladder), body(upload(ladder, text))["new"]) == ([], 0)


@pytest.mark.parametrize("is_roster_first", [True, False])
def test_games_before_a_starting_rating_do_not_move_it(ladder, is_roster_first):
    roster = "Name,Email,Rating | Ada,ada@example.org,1700 | Cleo,cleo@example.org,1500"
    steps = [(roster, "", "roster"), (THREE, "", "history")]
    for step in steps if is_roster_first else reversed(steps):
        body(upload(ladder, *step))
    assert [ratings_of(ladder)[name] for name in ("Ada", "Cleo")] == [1700, 1500]
    assert ratings_of(ladder)["Dev"] == 1484
    body(upload(ladder, roster, "date=2024-01-05", "roster"))
    assert (ratings_of(ladder)["Ada"], ratings_of(ladder)["Cleo"] != 1500) == (1700, True)
    body(upload(ladder, roster, route="roster"))
    assert ratings_of(ladder)["Cleo"] != 1500


def test_a_remembered_short_name_does_not_beat_a_new_member_of_that_name(ladder):
    text = f"{HEADER} | 2024-01-05,Al,Ben"
    body(upload(ladder, text, names=json.dumps({"Al": member("Ada").pk})))
    body(upload(ladder, "Name,Email | Al,al@example.org", route="roster"))
    assert (codes(upload(ladder, text)), PastGame.objects.count()) == ([], 1)
    al, text = Member.objects.get(email="al@example.org"), f"{text} | 2024-06-01,Al,Cleo"
    [question] = body(upload(ladder, text))["questions"]
    assert set(question["choices"]) == {str(member("Ada").pk), str(al.pk), "0"}
    body(upload(ladder, text, names=json.dumps({"Al": al.pk})))
    assert past(ladder) == [("2024-01-05", "Ada", "Ben"), ("2024-06-01", "Al", "Cleo")]


def test_organizers_see_and_change_what_is_remembered_and_champions_use_it(ladder, office):
    body(
        upload(
            ladder,
            f"{HEADER} | 2024-01-05,gem_1,Ben",
            names=json.dumps({"gem_1": member("Ada").pk}),
        )
    )
    url = page("change-member", member("Ada").pk)
    assert "gem_1" in office.get(url).text
    assert body(ladder.of_league("past-champions", name="GEM_1", year=2020), 201)["name"] == "Ada"
    fill_in(office, url, other_names="Ace\r\n\r\nQueen")
    rows = body(ladder.of_league("roster"))["results"]
    assert next(row["aliases"] for row in rows if row["name"] == "Ada") == ["Ace", "Queen"]
    preview = body(upload(ladder, f"{HEADER} | 2025-01-05,queen,gem_1", "dry_run=true"))
    assert preview["unknown"] == ["gem_1"]


@pytest.mark.parametrize("is_roster_first", [True, False])
def test_results_match_on_a_rosters_other_names(ladder, is_roster_first):
    roster = "Name,Email,BGA name | Ada,ada@example.org,gem_1 | Ben,ben@example.org,onyx"
    steps = [(roster, "", "roster"), (f"{HEADER} | 2024-01-05,Onyx,gem_1", "", "history")]
    for step in steps if is_roster_first else reversed(steps):
        body(upload(ladder, *step))
    assert ratings_of(ladder) == {"Ben": 1516, "Ada": 1484}
    assert not Member.objects.filter(is_from_past=True)


@pytest.mark.parametrize("is_the_same", [True, False])
def test_organizers_are_asked_when_someone_joins_under_a_former_members_name(
    ladder, office, is_the_same
):
    body(upload(ladder, f"{HEADER} | 2024-01-05,Fay,Ben"))
    former, home = Member.objects.get(is_from_past=True), page("league", ladder.league)
    joined_at = timezone.now() - timedelta(minutes=1)
    fay = League.objects.get().members.create(user=person("Fay"), joined_at=joined_at)
    assert "Is this the same person" in office.get(home).text
    assert "Is this the same person" not in browser_of(person("Ben")).get(home).text
    submit(office, page("identify", former.pk), member=fay.pk if is_the_same else "")
    assert "Is this the same person" not in office.get(home).text
    assert fay.past_scores.count() == is_the_same


def test_a_results_season_and_link_are_kept(ladder, office):
    row = "2024-01-05,Ada,Ben,Spring 24,https://example.org/table?id=1"
    body(upload(ladder, f"{HEADER},Season,Replay | {row} | 2024-01-06,Ben,Ada,,javascript:x()"))
    rows = body(ladder.of_league("history"))["results"]
    assert [(row["season"], row["link"]) for row in rows] == [
        ("Spring 24", ""),
        ("Spring 24", "https://example.org/table?id=1"),
    ]
    assert (
        'href="https://example.org/table?id=1"'
        in office.get(page("league-results", ladder.league)).text
    )


@pytest.mark.parametrize(
    ("row", "day", "prestige"),
    [
        ("2024-01-06,Ada,Ben,15-9,", "2024-01-06", 9),
        ("2023-01-05,Ada,Ben,,https://example.org/1", "2023-01-05", 9),
        ("2024-01-05,Ada,Ben,15-13,", "2024-01-05", 13),
    ],
)
def test_a_file_of_only_the_corrected_row_replaces_it_and_loses_nothing(ladder, row, day, prestige):
    header = f"{HEADER},Score,Link"
    body(
        upload(
            ladder,
            f"{header} | 2024-01-05,Ada,Ben,15-9,https://example.org/1 | 2024-02-01,Cleo,Dev,,",
        )
    )
    assert codes(upload(ladder, f"{header} | {row}")) == ["corrections"]
    body(upload(ladder, f"{header} | {row}", "corrections=replace"))
    _later, game = body(ladder.of_league("history"))["results"]
    assert (game["date"], game["scores"][1]["prestige"]) == (day, prestige)
    assert game["link"] == "https://example.org/1"


def test_a_typed_champions_short_name_takes_no_games_unasked(ladder):
    body(upload(ladder, "Name,Email | Fay Lund,fay@example.org", route="roster"))
    body(ladder.of_league("past-champions", name="Fay", year=2020), 201)
    assert codes(upload(ladder, f"{HEADER} | 2024-01-05,Fay,Ben")) == ["name"]


def test_a_member_who_gets_an_email_address_keeps_their_games(ladder):
    body(upload(ladder, "Name,Email | Fay Lund,", "guests=true", "roster"))
    body(upload(ladder, f"{HEADER} | 2024-01-05,Fay Lund,Ben"))
    body(upload(ladder, "Name,Email | Fay Lund,fay@example.org", route="roster"))
    fay = Member.objects.get(guest_name="Fay Lund")
    assert (fay.email, fay.rating) == ("fay@example.org", 1516)

"""The ready-made events, and the plan that a season shows before its start."""

from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils.dateparse import parse_datetime

from splendor_site.portal import manual
from tests.support.games import person
from tests.support.leagues import API, Contest, body, refusal
from tests.support.page_reader import page_for, visit
from tests.support.pages import fill_in, page
from tournaments import options
from tournaments.formats import Heats
from tournaments.formats.values import Entrant, Rules
from tournaments.models import Tournament
from tournaments.season_templates import TEMPLATES


def create(contest, **data):
    url = f"{API}/leagues/{contest.league}/tournaments/"
    return contest.organizer.post(url, {"name": "Open", **data}, format="json")


@pytest.fixture
def event(api, staff):
    def from_template(name):
        contest = Contest(api, staff)
        contest.id = body(create(contest, template=name), 201)["id"]
        return contest

    return from_template


@pytest.mark.full
def test_the_page_and_the_api_make_the_same_season_from_each_template(api, staff, office):
    club = Contest(api, staff)
    listed = body(club.of_league("templates"))["results"]
    links = visit(office, page("plan", club.league)).links("#templates")
    assert [row["name"] for row in listed] == ["bpa_email", "wbc", "cup"]
    for row, link in zip(listed, links, strict=True):
        made = body(create(club, template=row["name"]), 201)
        assert {name: made[name] for name in row["settings"]} == row["settings"]
        fill_in(office, link, name=f"Open {row['name']}", starts_at="")
        by_page = options.current(Tournament.objects.get(terms__title=f"Open {row['name']}"))
        assert by_page | {"name": "Open"} == options.current(Tournament.objects.get(pk=made["id"]))
        assert TEMPLATES[row["name"]].guide in manual.files()


def test_other_fields_override_a_template(new_ladder):
    changes = {"template": "bpa_email", "table_size": 3, "points": {"3": [5, 2, 0]}}
    made = body(create(new_ladder, **changes), 201)
    assert (made["table_size"], made["min_players"]) == (3, 24)
    assert (made["points"]["3"], made["points"]["4"]) == ([5, 2, 0], [1000, 100, 10, 1])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({}, "format"),
        ({"template": "x"}, "template"),
        ({"template": "cup", "table_size": 4}, "two"),
    ],
)
def test_a_season_that_cannot_be_made_is_refused_with_the_cause(new_ladder, data, cause):
    answer = create(new_ladder, **data)
    assert (refusal(answer), cause in answer.text) == ((400, "invalid"), True)


@pytest.mark.parametrize(
    ("field", "tables"),
    [
        (27, [[3] * 9, [3] * 3, [3]]),
        (36, [[3] * 12, [3] * 4, [4]]),
        (48, [[3] * 16, [4] * 4, [4]]),
        (64, [[4] * 16, [4] * 4, [4]]),
    ],
)
def test_each_field_of_the_convention_leads_to_one_final_table(field, tables):
    heats, *later = TEMPLATES["wbc"].settings["phases"]
    system = Heats(Rules(in_person=True, phases=[heats | {"advance": field}, *later]))
    entrants = [Entrant(n, None, is_active=True, has_played=False) for n in range(100)]
    plan = system.plan(SimpleNamespace(entrants=entrants, outlines=[]))[1:]
    assert [each.table_sizes for each in plan] == tables
    assert [each.to_final for each in plan] == [3, 2, 1]


@pytest.mark.full
def test_the_convention_runs_to_its_champion_with_no_round_set_by_hand(event):
    contest = event("wbc")
    contest.enter_names(*(f"P{number}" for number in range(32)))
    contest.start()
    for _round in range(5):
        contest.decide()
        body(contest.publish(), 201)
    contest.decide()
    assert Counter(table["phase"] for table in contest.tables()) == {1: 24, 2: 9, 3: 3, 4: 1}
    assert body(contest.post("sign-off"))["stage"] == "signed_off"
    assert contest.order()[0] == "P0"


@pytest.mark.full
def test_the_cup_shows_its_rounds_and_runs_by_itself(event, office):
    contest = event("cup")
    contest.admit(*"ABC")
    shown = visit(office, page("organize", contest.id)).texts("#plan strong")
    assert shown == ["Semi-finals: 3 players", "Final: 2 players"]
    contest.start()
    contest.play_on()
    assert (len(contest.tables()), contest.order()[:2]) == (4, ["A", "B"])
    assert body(contest.get("forecast"))["plan"] == []


def test_the_plan_counts_the_minimum_or_else_those_invited(event, office):
    contest = event("bpa_email")
    assert body(contest.get("forecast"))["plan"][0]["players"] == 24
    contest.admit("Ada")
    contest.invite(*(f"P{number}" for number in range(25)))
    forecast = body(contest.get("forecast"))
    plan = forecast["plan"]
    assert [(each["title"], each["players"], each["games"]) for each in plan] == [
        ("Phase 1", 26, 3),
        ("Phase 2", 16, 3),
        ("Final", 4, 3),
    ]
    first = parse_datetime(plan[0]["ends_at"]) - parse_datetime(plan[0]["starts_at"])
    assert timedelta(days=50) < first < timedelta(days=90)
    assert (plan[1]["starts_at"], plan[2]["ends_at"]) == (plan[0]["ends_at"], forecast["ends_at"])
    for shown in (
        visit(office, page("organize", contest.id)),
        page_for(person("Ada"), page("tournament", contest.id)),
    ):
        assert shown.texts("#plan li")[0].startswith("Phase 1: 26 players 3 games each · 7 tables")


def test_a_plan_in_person_has_no_dates(event):
    contest = event("wbc")
    contest.enter_names(*"ABCDEFGHI")
    plan = body(contest.get("forecast"))["plan"]
    assert [(each["players"], each["ends_at"]) for each in plan] == [
        (9, None),
        (9, None),
        (3, None),
    ]

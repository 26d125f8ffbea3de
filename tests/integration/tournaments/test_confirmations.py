"""After an action, the next page says what was done."""

import pytest
from bs4 import BeautifulSoup

from tests.support.games import person
from tests.support.leagues import body
from tests.support.pages import browser_of, fill_in, page, submit
from tournaments.formats import FORMATS
from tournaments.formats.values import Rules


def said_after(client, name, pk, **data):
    shown = client.post(page(name, pk), {"reason": "Because"} | data, follow=True)
    return [each.text for each in BeautifulSoup(shown.text, "html.parser").select(".success")]


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("move", {"rung": 1}, "Moved Ben to rank 1."),
        ("pause", {}, "Ben is paused, and gets no new games."),
        ("resume", {}, "Ben can get new games again."),
        ("withdraw", {}, "Removed Ben from the season."),
        ("readdress", {"email": "new@example.org"}, "Invitation sent to new@example.org."),
        (
            "substitute",
            {"email": "new@example.org"},
            "Invitation sent to new@example.org. They replace Ben when they accept.",
        ),
    ],
)
def test_an_action_on_a_player_names_them(open_ladder, office, name, data, said):
    ladder = open_ladder("Ada", "Ben")
    assert said_after(office, name, ladder.entry["Ben"], **data) == [said]


def test_a_penalty_says_how_the_points_changed(season, office):
    swiss = season("swiss", "AB", table_size=2)
    swiss.start()
    said = said_after(office, "penalize", swiss.entry["A"], points=1.5)
    assert said == ["Changed the points of A by -1.5."]


def test_more_time_says_how_much_and_the_table_says_when_the_turn_is_due(open_ladder, office):
    table = open_ladder("Ada", "Ben").challenge("Ben", "Ada")
    said = said_after(office, "extend", table["id"], seconds=2 * 86400)
    assert said == ["Added 2 days to the current turn."]
    assert "Current turn:" in office.get(page("table", table["id"])).text


def test_joining_leaving_and_cancelling_an_open_table(open_ladder):
    table = body(open_ladder("Ada", "Ben").of_league("open-tables", "Ada", seats=3), 201)["id"]
    ada, ben = browser_of(person("Ada")), browser_of(person("Ben"))
    assert said_after(ben, "sit-down", table) == [
        "You have joined the table. The game starts when it is full."
    ]
    assert said_after(ben, "get-up", table) == ["You have left the table."]
    assert said_after(ada, "get-up", table, take_down="") == ["Table cancelled."]


@pytest.mark.parametrize(
    ("promoted", "ending"),
    [
        (0, "within your division."),
        (1, "The winner of each division is promoted, and the last is relegated."),
        (2, "the last 2 are relegated (fewer in a small division)."),
    ],
)
def test_divisions_say_who_is_promoted(promoted, ending):
    assert FORMATS["divisions"](Rules(promoted=promoted)).describe().endswith(ending)


def test_a_new_season_is_confirmed_and_the_form_then_warns_of_it(season, office):
    league = season("swiss", ["Ada", "Ben"], online=True).league
    created = fill_in(office, page("new-tournament", league), name="Spring")
    assert "Created Spring." in created
    assert "Added 2 players." in created
    assert "has not started yet" in office.get(page("new-tournament", league)).text


def test_adding_someone_who_declined_says_how_to_ask_them_again(season, office):
    contest = season("swiss", ["Ada"], online=True)
    contest.invite("Ben")
    contest.post("decline", "Ben")
    said = submit(office, page("organize", contest.id), emails="ben@example.org")
    assert "To ask them once more" in said
    assert "already in the season" not in said

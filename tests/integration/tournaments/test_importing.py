"""Importing a roster, and the boxes that take people, through pages and REST."""

import re

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from splendor_site.accounts.models import User
from tests.support import spreadsheets
from tests.support.forms import untouched
from tests.support.pages import browser_of, fill_in, page, prefilled, submit
from tournaments.selectors.leagues import roster
from tournaments.services.people import leagues
from tournaments.services.seasons import settings

BOOK = spreadsheets.xlsx(
    Players=[["Name", "Email", "Handle"], ["Ida", "ida@example.org", "<b>gem</b>"]],
    Waiting=[["Email", "Name"], ["kit@example.org", "Kit"]],
)
THREE = "Ida <ida@example.org>, Jos <joss@example.org>, Kit <kit@example.org>"


@pytest.fixture
def league(ada):
    return leagues.create(ada, "Gems")


@pytest.fixture
def browser(ada):
    return browser_of(ada)


def names(league):
    return [member.guest_name for member in roster(league)]


def press(browser, response, button, **changes):
    """Send the form of that button as a browser would."""
    buttons = BeautifulSoup(response.text, "html.parser").select("main button")
    form = (pressed := next(one for one in buttons if button in one.text)).find_parent("form")
    data = untouched(form)
    return browser.post(pressed.get("formaction", form["action"]), data | changes, follow=True)


def import_text(browser, league, text, **options):
    preview = browser.post(page("roster", league.pk), {"text": text, **options})
    return press(browser, preview, "Import").text


def test_the_preview_names_what_is_unused_and_takes_other_columns_and_sheets(browser, league):
    shown = browser.post(page("roster", league.pk), {"file": SimpleUploadedFile("a.xlsx", BOOK)})
    assert "The sheet “Waiting” was not used" in shown.text
    assert "Column C, “Handle”, was used only as nicknames" in shown.text
    shown = press(browser, shown, "Update", **{"columns-A": "unused", "columns-C": "name"})
    assert "Column A, “Name”, was not used" in shown.text
    assert "<b>gem" not in shown.text
    press(browser, shown, "Import")
    press(browser, press(browser, shown, "Update", sheet="Waiting"), "Import")
    assert names(league) == ["<b>gem</b>", "Kit"]


def test_a_choice_that_was_not_previewed_imports_nothing_yet(browser, league):
    shown = browser.post(page("roster", league.pk), {"file": SimpleUploadedFile("a.xlsx", BOOK)})
    shown = press(browser, shown, "Import", sheet="Waiting")
    assert ("Nothing is imported yet" in shown.text, names(league)) == (True, [])
    press(browser, shown, "Import")
    assert names(league) == ["Kit"]
    assert "New players: 2. Total: 3" in import_text(browser, league, THREE)
    assert "New players: 1. Total: 4" in import_text(browser, league, "lou@example.org")


def test_a_rating_seeds_the_highest_first_whatever_the_rows_are_numbered(browser, league):
    text = "No.,Name,Email,Elo\n1,Ida,i@example.org,1200\n2,Jos,j@example.org,1900\nTotal,2"
    shown = browser.post(page("roster", league.pk), {"text": text})
    assert "is not a rank" not in shown.text
    press(browser, press(browser, shown, "Update", **{"columns-D": "rating"}), "Import")
    assert names(league) == ["Jos", "Ida"]


def test_the_page_asks_whether_to_keep_people_without_an_address(browser, league):
    shown = browser.post(page("roster", league.pk), {"text": "Name,Email\nIda,i@example.org\nKit,"})
    assert ("Add them anyway?" in shown.text, "Import 1" in shown.text) == (True, False)
    press(browser, press(browser, shown, "Continue", guests="true"), "Import 2 players")
    assert names(league) == ["Ida", "Kit"]


def test_by_rest_an_open_question_imports_nobody(api, ada, league):
    file = SimpleUploadedFile("a.csv", b"Email,Team name\ni@example.org,Red Gems")
    answer = api(ada).post(
        f"/api/v1/leagues/{league.pk}/roster/", {"file": file}, format="multipart"
    )
    assert ([each["code"] for each in answer.json()["questions"]], names(league)) == (
        ["column"],
        [],
    )


def test_runs_of_names_are_parted_at_every_comma(browser, league):
    import_text(browser, league, "Ann Lee, Ben Ng, Cat Oz\nDan Po, Ed Q", guests="true")
    assert names(league)[3:] == ["Dan Po", "Ed Q"]


def test_the_preview_takes_another_encoding(browser, league):
    file = SimpleUploadedFile("a.csv", "Name,Email\nPaweł,p@example.org".encode("cp1250"))
    shown = browser.post(page("roster", league.pk), {"file": file})
    press(browser, press(browser, shown, "Update", encoding="cp1250"), "Import")
    assert names(league) == ["Paweł"]


def test_rest_names_what_is_unused_and_takes_choices(api, ada, league):
    def upload(query):
        url, file = f"/api/v1/leagues/{league.pk}/roster/?{query}", SimpleUploadedFile("a", BOOK)
        return api(ada).post(url, {"file": file}, format="multipart")

    answer = upload("dry_run=true").json()
    assert (answer["sheet"], answer["sheets"]) == ("Players", ["Players", "Waiting"])
    assert answer["columns"][2] == {"letter": "C", "heading": "Handle", "use": "alias"}
    assert (len(answer["notes"]), names(league)) == (2, [])
    assert [
        upload(q).status_code for q in ("columns=A:cat", "columns=Z:name", "encoding=base64")
    ] == [400] * 3
    upload("columns=C:name,B:email")
    assert upload("sheet=Waiting&columns=A:unused&guests=true").json()["guests"] == ["Kit"]
    assert names(league) == ["<b>gem</b>", "Kit"]


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        ("Ida <ida@example.org>", ["Ida", "Jos", "Kit"]),
        ("Joss <joss@example.org>, ida@example.org", ["Ida", "Joss", "Kit"]),
        ("Lu <lu@example.org>, ida@example.org", ["Ida", "Jos", "Kit", "Lu"]),
        ("Email,Rank\nida@example.org,2\nkit@example.org,1", ["Kit", "Jos", "Ida"]),
        (f"Lu <lu@example.org>, {THREE}", ["Lu", "Ida", "Jos", "Kit"]),
    ],
)
def test_a_short_list_keeps_the_seeding_and_corrects_names(browser, league, again, expected):
    import_text(browser, league, THREE)
    import_text(browser, league, again)
    assert names(league) == expected


def test_the_preview_says_when_an_account_keeps_its_own_name(browser, league, ada):
    league.members.create(user=ada, email=ada.email)
    shown = browser.post(page("roster", league.pk), {"text": f"Adah <{ada.email}>"})
    assert "Only they can change it" in shown.text


@pytest.mark.parametrize(
    "text", ["Sam Lee\nSam Lee", "Name,Email\nSam Lee,s@example.org\nSam Lee,"]
)
def test_two_of_one_name_stay_two_however_often_they_are_imported(browser, league, text):
    for _ in range(2):
        import_text(browser, league, text, guests="true")
    assert names(league) == ["Sam Lee", "Sam Lee"]


def test_add_players_keeps_names_and_a_second_person_of_one(browser, league, ada):
    season = settings.create(league, by=ada, name="Spring", format="swiss", in_person=True)
    url = page("organize", season.pk)
    submit(browser, url, emails="Pat Park <pat@example.org>", names="Sam Lee\nPat Park\nBo")
    assert "two players with the same name: Sam Lee" in submit(browser, url, names="Sam Lee")
    assert "2 were already in the season" in submit(browser, url, names="Sam Lee\nBo\nCy")
    entered = [entry.name for entry in season.entries.order_by("seed")]
    assert entered == ["Pat Park", "Sam Lee", "Pat Park", "Bo", "Sam Lee", "Cy"]


@pytest.mark.parametrize("box", ["players", "game", "organizers"])
def test_each_box_keeps_a_name_and_tells_what_it_left(browser, league, ada, deliver, box):
    season = settings.create(league, by=ada, name="Spring", format="swiss")
    url, field = {
        "players": (page("organize", season.pk), "emails"),
        "game": (reverse("new-game"), "opponents"),
        "organizers": (page("invite-organizer", league.pk), "email"),
    }[box]
    refused = browser.post(url, prefilled(browser, url) | {field: "a@example.org\nb@example"})
    assert "Line 2: “b@example” is not an email address" in refused.text
    text = "Park, Pat (old@example.org) <pat@example.org>; Park, Pat <pp@example.org>"
    after = fill_in(browser, url, **{field: text})
    assert "“old@example.org” was not used" in after
    if box == "players":
        after = browser.get(page("players", season.pk)).text
    assert "Park, Pat" in after or box == "organizers"
    for mail in deliver():
        submit(Client(), re.search(r"http://\S+", mail.body)[0])
    made = User.objects.filter(name="Park, Pat").values_list("email", flat=True)
    assert sorted(made) == ["pat@example.org", "pp@example.org"]

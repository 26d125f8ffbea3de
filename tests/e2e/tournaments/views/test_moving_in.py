"""A club of forty retires its spreadsheet, on phones."""

import re

import pytest
from playwright.sync_api import expect

from splendor_site.accounts.services import people
from tests.support.pasts import elo, old_games, spreadsheet
from tournaments.models import Member
from tournaments.services import sweep
from tournaments.services.people import leagues

FIRST = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]
NAMES = [f"{a} {b}" for a in FIRST for b in ["Ash", "Elm", "Fir", "Oak", "Yew"]]
ROSTER = "\n".join(["Name,E-mail", *(f"{name},p{at}@example.org" for at, name in enumerate(NAMES))])
GAMES = old_games([*NAMES, "Long Gone"], 900)


def upload(page, label, text):
    page.get_by_label(label).set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Preview").click()


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def test_a_club_moves_in_goes_public_and_settles_a_reported_game(browse, ada, deliver, client):
    page = browse("/leagues/new/", user=ada)
    page.get_by_label("Name").fill("The Club")
    page.get_by_role("button", name="Create league").click()
    home = page.url
    page.get_by_role("link", name="Import players").click()
    upload(page, "A spreadsheet", ROSTER)
    page.get_by_role("button", name="Import 40 players").click()

    page.goto(home)
    page.get_by_role("link", name="Import past results").click()
    upload(page, "A spreadsheet of results", spreadsheet(GAMES).replace("Flo Oak", "Flo O.", 3))
    page.get_by_role("group", name="Flo O.").get_by_label("Flo Oak").check()
    page.get_by_role("button", name="Import games").click()
    expect(page.get_by_text("Imported 900 games")).to_be_visible()
    assert {str(each): each.rating for each in Member.objects.all()} == pytest.approx(elo(GAMES))

    page.goto(home)
    page.get_by_role("main").get_by_role("link", name="Settings").click()
    page.get_by_label("Description").fill("We meet on **Thursdays**.")
    page.get_by_label("page public").check()
    page.get_by_label("front page").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Plan a season").click()
    page.get_by_role("link", name=re.compile("^Ladder")).first.click()
    page.get_by_role("button", name="Create season").click()
    for invitation in deliver():
        client.post(link_in(invitation))
    sweep.run()
    deliver()

    visitor = browse("/")
    expect(visitor.get_by_role("heading", level=1)).to_have_text("The Club")
    expect(visitor.get_by_text("40 players · 900 games")).to_be_visible()
    assert "@example.org" not in visitor.content()
    visitor.get_by_role("link", name="Season 1").click()
    expect(visitor.locator("tbody tr").first).to_contain_text("Ann Ash")

    reporter = browse(visitor.url, user=people.owner_of("p7@example.org"))
    reporter.get_by_role("link", name="Report a game played elsewhere").click()
    reporter.get_by_label("Winner", exact=True).select_option(label="Bo Fir (you)")
    reporter.get_by_label("Second", exact=True).select_option(label="Ann Ash")
    reporter.get_by_role("button", name="Report game").click()
    expect(reporter.get_by_text("Waiting for an opponent")).to_be_visible()
    [mail] = deliver()
    opponent = browse(link_in(mail))
    opponent.get_by_role("button", name="Confirm").click()
    expect(opponent.get_by_text("Result confirmed.")).to_be_visible()
    sweep.run()
    visitor.reload()
    expect(visitor.locator("tbody tr").first).to_contain_text("Bo Fir")


def test_an_organizer_maps_a_sheet_with_foreign_headings_on_a_phone(browse, ada):
    league = leagues.create(ada, "Klub")
    page = browse(f"/leagues/{league.pk}/history/", user=ada)
    sheet = "Mikor;Vesztes;Eredmény;Győztes\n14.03.2024;Pál;15-11;Zita\n;Zita;16-9;Ede"
    upload(page, "A spreadsheet of results", sheet)
    expect(page.get_by_text("No games were found")).to_be_visible()
    expect(page.get_by_role("cell", name="15-11")).to_be_visible()
    for column, use in {"B": "Loser", "C": "Score", "D": "Winner"}.items():
        page.get_by_label(f"Column {column}").select_option(label=use)
    expect(page.locator("#games li")).to_have_text(
        [
            "14 March 2024: Zita beat Pál, 15\N{EN DASH}11",
            "14 March 2024: Ede beat Zita, 16\N{EN DASH}9",
        ]
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Import games").tap()
    expect(page.get_by_text("Imported 2 games")).to_be_visible()
    assert Member.objects.get(guest_name="Pál").rating == 1484

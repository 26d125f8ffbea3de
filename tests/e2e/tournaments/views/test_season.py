import re

from playwright.sync_api import expect

from games.models import Game
from tournaments.services import sweep

ROWS = [f"Player {number},p{number}@example.org" for number in range(40)]
SPREADSHEET = "\n".join(["Our club", "Name,E-mail", *ROWS, "Typo,p@@example.org"]).encode()


def test_forty_names_in_a_spreadsheet_become_a_season_under_way(browse, ada, deliver, client):
    page = browse("/", user=ada)
    page.get_by_role("link", name="New league").click()
    page.get_by_label("Name").fill("The Club")
    page.get_by_role("button", name="Create league").click()
    page.get_by_role("link", name="Import players").click()
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": SPREADSHEET}
    page.get_by_label("A spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Row 43")).to_be_visible()
    page.get_by_role("button", name="Import 40 players").click()
    page.get_by_role("link", name="Round robin: 4 games each, 4 players per table").click()
    page.get_by_role("button", name="Create season").click()
    expect(page.get_by_text("Not answered yet: 40")).to_be_visible()

    for invitation in deliver():
        client.post(re.search(r"http://[^/]+(\S+)", invitation.body)[1])
    sweep.run()
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tbody tr")).to_have_count(40)
    assert Game.objects.filter(status="active").count() == 40

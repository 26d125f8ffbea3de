"""The manual's pages for players and organizers, as the site serves them under Help."""

from pathlib import Path

from bs4 import BeautifulSoup
from django.test import Client

from games.replies import command_list
from splendor_site.portal import manual
from splendor_site.portal.guides import GUIDES
from tests.support.page_reader import page_for

FILES = list(Path("docs/help").rglob("*.md"))


def test_help_leads_a_visitor_to_every_page_of_the_manual(db):
    contents = page_for(None, "/sign-in/").soup.find("a", string="Help")["href"]
    listed = page_for(None, contents).links("ul[lang=en]")
    expected = [f"/help/{path.stem}/" for path in FILES if path.stem not in manual.REPLACED]
    assert sorted(listed) == sorted(expected)
    assert listed[0] == "/help/first-game/"


def test_no_two_pages_share_an_address():
    names = [*GUIDES, *(path.stem for path in FILES)]
    assert len(set(names)) == len(names)


def test_every_link_anchor_and_image_works_on_the_site(db):
    client = Client()
    pages = {
        f"/help/{name}/": BeautifulSoup(client.get(f"/help/{name}/").text, "html.parser")
        for name in [*manual.files(), "replies"]
    }
    for url, soup in pages.items():
        for link in soup.select("article a:not([href^=http])"):
            path, _, fragment = link["href"].partition("#")
            target = pages[path or url]
            assert not fragment or target.find(id=fragment), (url, link)
        for image in soup.select("article img"):
            assert client.head(image["src"])["Content-Type"] == "image/png", (url, image)
            assert image["alt"]


def test_a_page_is_marked_as_english_and_links_the_sites_own_list_of_commands(db):
    page = page_for(None, "/help/first-game/")
    assert page.texts("h1") == page.texts("article[lang=en] h1") == ["Play your first game"]
    assert page.soup.find("a", string="all the commands")["href"] == "/help/replies/"
    board = page.soup.select_one("img[src='/static/manual/board.png']")
    assert (board["width"], board["height"]) == ("390", "760")


def test_a_cell_carries_its_columns_heading_for_a_phone(db):
    row = page_for(None, "/help/ladders/").soup.select_one("tbody tr")
    assert [cell["data-label"] for cell in row.select("td")] == ["Setting", "Default", "In the API"]


def test_the_manual_lists_every_command_that_the_site_does():
    text = Path("docs/help/reference/reply-commands.md").read_text()
    commands = [command for _, section in command_list.SECTIONS for command, _ in section]
    assert [command for command in commands if f"`{command}`" not in text] == []

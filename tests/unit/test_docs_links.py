"""Every relative link, anchor and image in the README and the docs leads somewhere."""

from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from splendor_site.portal.manual import anchor

README = Path("README.md").resolve()
PAGES = [README, *sorted(Path("docs").resolve().rglob("*.md"))]


@cache
def parsed(page):
    return BeautifulSoup(MarkdownIt().enable("table").render(page.read_text()), "html.parser")


def targets(page):
    """Each relative link as it is written, with the file and the anchor that it names."""
    for tag in parsed(page).select("a, img"):
        link = tag.get("href") or tag["src"]
        if not (parts := urlsplit(link)).scheme:
            yield link, (page.parent / parts.path).resolve() if parts.path else page, parts.fragment


def anchors(page):
    return {anchor(heading.text) for heading in parsed(page).select("h1, h2, h3, h4")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(README.parent)))
def test_every_link_resolves(page):
    broken = [
        link
        for link, path, fragment in targets(page)
        if not path.exists() or (fragment and fragment not in anchors(path))
    ]
    assert broken == []


def test_every_page_and_image_is_linked_from_another_page():
    linked = {path for page in PAGES for _, path, _ in targets(page) if path != page}
    assert {*PAGES, *Path("docs/images").resolve().iterdir()} - linked == set()


def test_a_heading_gets_the_anchor_that_a_code_host_gives_it():
    assert anchor("A club's routes: tie-breaks, by `wait`?") == "a-clubs-routes-tie-breaks-by-wait"

"""The manual's pages for players and organizers, rendered from the Markdown in docs/help."""

import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from lxml import html
from markdown_it import MarkdownIt
from PIL import Image

FOR_PLAYERS = ["first-game", "keep-up", "play-with-friends", "review-a-game"]
FOR_ORGANIZERS = [
    "move-your-club",
    "run-a-season",
    "keep-games-moving",
    "run-a-ladder",
    "run-an-event",
    "run-an-email-championship",
    "run-convention-heats",
    "run-a-cup",
    "write-to-players",
    "keep-play-fair",
]
# The site has its own, translated page in place of this one.
REPLACED = {"reply-commands": "replies"}

_markdown = MarkdownIt("commonmark").enable("table")


class Page(NamedTuple):
    name: str
    title: str
    body: SafeString


@cache
def files() -> dict[str, Path]:
    """Return each page's file by the name in its URL."""
    found = sorted((settings.DOCS / "help").rglob("*.md"))
    return {path.stem: path for path in found if path.stem not in REPLACED}


def reference() -> list[Page]:
    pages = (page(name) for name, path in files().items() if path.parent.name == "reference")
    return sorted(pages, key=lambda each: each.title)


@cache
def page(name: str) -> Page:
    """Render a page, with its links and images pointing at the site."""
    source = files()[name].read_text(encoding="utf-8")
    root = html.fragment_fromstring(_markdown.render(source), create_parent="div")
    for heading in root.iter("h2", "h3"):
        heading.set("id", anchor(heading.text_content()))
    for link in root.iter("a"):
        link.set("href", _url(link.attrib["href"]))
    for image in root.iter("img"):
        _place(image)
    for table in root.iter("table"):
        _label_cells(table)
    body = SafeString(html.tostring(root, encoding="unicode"))
    return Page(name, root.findtext("h1", ""), body)


def anchor(heading: str) -> str:
    """Return the id that code hosts give a heading, so that the same link works on both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _url(href: str) -> str:
    parts = urlsplit(href)
    if parts.scheme or not parts.path:
        return href
    name = PurePosixPath(parts.path).stem
    url = reverse("guide", args=[REPLACED.get(name, name)])
    return f"{url}#{parts.fragment}" if parts.fragment else url


def _place(image: html.HtmlElement) -> None:
    """Give the image its URL, and its height, so that the page does not jump as it loads."""
    name = PurePosixPath(image.attrib["src"]).name
    with Image.open(settings.DOCS / "images" / name) as file:
        image.set("height", str(int(image.attrib["width"]) * file.height // file.width))
    image.set("src", static(f"manual/{name}"))


def _label_cells(table: html.HtmlElement) -> None:
    """Copy each column's heading to its cells. A phone shows it there, and stacks the cells."""
    headings = [cell.text_content() for cell in table.iter("th")]
    for row in table.iter("tr"):
        for cell, heading in zip(row.iter("td"), headings, strict=False):
            cell.set("data-label", heading)

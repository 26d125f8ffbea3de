"""Rendering a league's texts and announcements from Markdown to sanitized HTML."""

import re
from collections.abc import Callable, Mapping
from html import unescape
from urllib.parse import urljoin

import nh3
from django.utils.html import linebreaks
from markdown_it import MarkdownIt

TAGS = {
    "a",
    "blockquote",
    "br",
    "code",
    "em",
    "h2",
    "h3",
    "hr",
    "li",
    "ol",
    "p",
    "pre",
    "s",
    "strong",
    "ul",
}
TABLES = {"table", "tbody", "td", "th", "thead", "tr"}

# Every heading in a text gets this level, which is one below the page's heading above it.
HEADINGS = {"description": "h2", "house_rules": "h3"}
MOST_CELLS = 5000
LONGEST_HTML = 60_000

_with_tables = MarkdownIt("js-default", {"breaks": True}).disable("image")
_without_tables = MarkdownIt("js-default", {"breaks": True}).disable(["image", "table"])


def rendered(settings: Mapping[str, object]) -> dict[str, str]:
    """Return the HTML fields to store with those of a league's settings that are Markdown."""
    return {
        f"{name}_html": html(str(settings[name]), heading)
        for name, heading in HEADINGS.items()
        if name in settings
    }


def html(text: str, heading: str = "h3") -> str:
    """Return safe HTML of bounded size.

    Short rows are padded and link references are repeated, so a short text can ask for megabytes.
    Tables that are too large stay as they were typed, and so does a text whose HTML is too long.
    """
    markdown = _with_tables if _most_cells(text) <= MOST_CELLS else _without_tables
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = heading
    cleaned = _clean(markdown.renderer.render(tokens, markdown.options, {}))
    return cleaned if len(cleaned) <= LONGEST_HTML else linebreaks(text, autoescape=True)


def with_full_links(stored_html: str, page: str) -> str:
    """Return the HTML for an email: each relative link leads where it does from `page`."""

    def resolve(_tag: str, attribute: str, value: str) -> str | None:
        try:
            return urljoin(page, value) if attribute == "href" else value
        except ValueError:
            return None

    return _clean(stored_html, resolve)


def plain(stored_html: str) -> str:
    """Return the text on one line, for a preview."""
    return " ".join(unescape(nh3.clean(stored_html.replace("<br>", " "), tags=set())).split())


def _clean(unsafe: str, rewrite: Callable[[str, str, str], str | None] | None = None) -> str:
    return nh3.clean(
        unsafe,
        tags=TAGS | TABLES,
        attributes={"a": {"href"}, "ol": {"start"}},
        attribute_filter=rewrite,
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener ugc",
    )


def _most_cells(text: str) -> int:
    """Return an upper bound of the table cells, without parsing. A blank line ends a table."""
    blocks = re.split(r"\n[ \t]*\n", re.sub(r"\r\n?", "\n", text))
    tables = (block.split("\n") for block in blocks if "|" in block)
    return sum(len(rows) * max(row.count("|") + 1 for row in rows) for rows in tables)

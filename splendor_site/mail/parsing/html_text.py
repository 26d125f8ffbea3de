"""Convert HTML to plain text, with ">" before each quoted line."""

import re
from collections import Counter
from collections.abc import Mapping

from lxml import etree

from splendor_site.mail.parsing.mime import Unacceptable

MAX_DEPTH = 1000
UNSEEN = {"s", "strike", "del", "head", "style", "script", "title", "xml"}
PARAGRAPHS = {"p", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol"}
BLOCKS = PARAGRAPHS | {"div", "li", "tr", "td", "th", "pre", "dd", "dt", "body", "center"}
BLOCKS |= {"section", "article", "header", "footer", "address", "main"}
ROLES = (
    ("unseen", UNSEEN, re.compile(r"display:\s*none|line-through")),
    ("quote", {"blockquote"}, re.compile(r"yahoo_quoted|protonmail_quote|type=\W?cite")),
    ("verbatim", {"pre"}, re.compile(r"white-space:\s*pre")),
)
# These stand before a quote, and nothing shows where it ends.
QUOTE_FOLLOWS = re.compile("divrplyfwdmsg|olk_src_body_section|moz-forward-container")
ORIGINAL = "-----Original Message-----"


def as_text(source: str) -> str:
    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    return str(etree.fromstring(b"<html>" + source.encode(), parser))


class _Page:
    """An lxml parser target that collects lines. The parser calls `end` for every `start`."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pending: list[str] = []
        self.stack: list[str] = []
        self.roles: Counter[str] = Counter()

    def start(self, tag: str, given: Mapping[str, str]) -> None:
        if len(self.stack) > MAX_DEPTH:  # The parser looks through them all at a stray end tag.
            raise Unacceptable(f"The mail's HTML is nested more than {MAX_DEPTH} deep.")
        attributes = " ".join(f"{name}={value}" for name, value in given.items()).lower()
        role = next((r for r, tags, sign in ROLES if tag in tags or sign.search(attributes)), "")
        if tag in BLOCKS or role == "quote" or tag == "br":
            self._end_line(even_empty=tag == "br")
        # Outlook makes a paragraph of each line.
        if tag in PARAGRAPHS and "msonormal" not in attributes:
            self.lines.append("")
        if QUOTE_FOLLOWS.search(attributes) and not self.roles["quote"]:
            self.lines.append(ORIGINAL)
        self.stack.append(role)
        self.roles[role] += 1

    def data(self, text: str) -> None:
        if self.roles["unseen"]:
            return
        first, *rest = text.split("\n") if self.roles["verbatim"] else [text]
        self.pending.append(first)
        for line in rest:
            self._end_line(even_empty=True)
            self.pending.append(line)

    def end(self, tag: str) -> None:
        role = self.stack.pop() if self.stack else ""
        if tag in BLOCKS or role == "quote":
            self._end_line()
        self.roles[role] -= 1

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _end_line(self, even_empty: bool = False) -> None:
        text = "".join(self.pending)
        self.pending.clear()
        # A no-break space is how Outlook writes an empty line.
        if even_empty or text.strip(" \t\n"):
            self.lines.append(("> " if self.roles["quote"] else "") + " ".join(text.split()))

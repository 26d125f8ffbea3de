"""HTML as the lines that a person sees, with ">" before those that are quoted.

html.parser takes quadratic time on unclosed tags, so tags are found by a pattern that never looks
past the next "<".
"""

import html
import re
from collections import Counter

TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|title|xml)\b.*?(?:</\1\s*+>|\Z)|<[!?][^<>]*+>"
    r"""|<(?P<end>/?)(?P<tag>[a-z][^\s/<>]*+)(?P<attributes>(?:="[^"<]*+"|='[^'<]*+'|[^<>])*+)>""",
    re.IGNORECASE | re.DOTALL,
)
ENDLESS_NUMBER = re.compile(r"&#[0-9]{10,}+")
EMPTY = {"br", "hr", "img", "meta", "link", "input", "wbr", "col", "base", "area"}
PARAGRAPHS = {"p", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol"}
BLOCKS = PARAGRAPHS | {"div", "li", "tr", "td", "th", "pre", "dd", "dt", "body", "center"}
BLOCKS |= {"section", "article", "header", "footer", "address", "main"}
ROLES = (
    ("unseen", {"s", "strike", "del"}, re.compile(r"display:\s*+none|line-through")),
    ("quote", {"blockquote"}, re.compile(r"yahoo_quoted|protonmail_quote|type=\W?cite")),
    ("verbatim", {"pre"}, re.compile(r"white-space:\s*+pre")),
)
# These stand before a quote, and nothing shows where it ends.
QUOTE_FOLLOWS = re.compile("divrplyfwdmsg|olk_src_body_section|moz-forward-container")
ORIGINAL = "-----Original Message-----"


def unescape(text: str) -> str:
    return html.unescape(ENDLESS_NUMBER.sub("", text))


def as_text(source: str) -> str:
    page, at = _Page(), 0
    for token in TOKEN.finditer(source):
        page.write(source[at : token.start()])
        at = token.end()
        if token["end"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            page.open(token["tag"].lower(), token["attributes"].lower())
    page.write(source[at:])
    page.end_line()
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pending: list[str] = []
        self.stack: list[tuple[str, str]] = []
        self.tags: Counter[str] = Counter()
        self.roles: Counter[str] = Counter()

    def write(self, source: str) -> None:
        if not source or self.roles["unseen"]:
            return
        text = unescape(source)
        first, *rest = text.split("\n") if self.roles["verbatim"] else [text]
        self.pending.append(first)
        for line in rest:
            self.end_line(even_empty=True)
            self.pending.append(line)

    def end_line(self, even_empty: bool = False) -> None:
        text = "".join(self.pending)
        self.pending.clear()
        # A no-break space is how Outlook writes an empty line.
        if even_empty or text.strip(" \t\n"):
            self.lines.append(("> " if self.roles["quote"] else "") + " ".join(text.split()))

    def open(self, tag: str, attributes: str) -> None:
        if tag == "br":
            self.end_line(even_empty=True)
            return
        role = next((r for r, tags, sign in ROLES if tag in tags or sign.search(attributes)), "")
        if tag in BLOCKS or role == "quote":
            self.end_line()
        # Outlook makes a paragraph of each line.
        if tag in PARAGRAPHS and "msonormal" not in attributes:
            self.lines.append("")
        if QUOTE_FOLLOWS.search(attributes) and not self.roles["quote"]:
            self.lines.append(ORIGINAL)
        if tag not in EMPTY:
            self.stack.append((tag, role))
            self.tags[tag] += 1
            self.roles[role] += 1

    def close(self, tag: str) -> None:
        while self.tags[tag]:
            closed, role = self.stack.pop()
            if closed in BLOCKS or role == "quote":
                self.end_line()
            self.tags[closed] -= 1
            self.roles[role] -= 1
            if closed == tag:
                return

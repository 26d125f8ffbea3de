"""Extract the text of an email, from its plain parts or from its HTML parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from splendor_site.mail.parsing.html_text import as_text
from splendor_site.mail.parsing.mime import LONGEST_BODY, Part

LONGEST_TEXT = 200_000
LONGEST_HTML = 400_000
MOST_LINES = 20_000
MOST_PIECES = 4
INLINE_IMAGE = re.compile(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+")
LOOKS_LIKE_HTML = re.compile(r"\s*<(?:!doctype html|html|body|div|p)[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    text: str = ""
    is_cut: bool = False


def body_of(message: Part, kind: str) -> Body:
    """Return the text of the inline parts of this content type, cut to the size limits."""
    parts = list(_shown(message, kind))
    is_cut = len(parts) > MOST_PIECES or any(len(part.body()) > LONGEST_BODY for part in parts)
    text = "\n".join(_unflowed(part) for part in parts[:MOST_PIECES])
    if kind == "text/html" or LOOKS_LIKE_HTML.match(text):
        source = INLINE_IMAGE.sub("", text)
        is_cut |= len(source) > LONGEST_HTML
        text = as_text(source[:LONGEST_HTML])
    lines = text[:LONGEST_TEXT].splitlines()
    is_cut |= len(text) > LONGEST_TEXT or len(lines) > MOST_LINES
    return Body("\n".join(lines[:MOST_LINES]), is_cut)


def _shown(part: Part, kind: str) -> Iterator[Part]:
    if part.kind == kind:
        yield part
    elif part.kind.startswith("multipart/"):
        only_first = part.kind in ("multipart/related", "multipart/signed")
        for child in part.children[: 1 if only_first else None]:
            if not child.is_attachment:
                yield from _shown(child, kind)


def _unflowed(part: Part) -> str:
    """Return the part's text, with the soft line breaks of format=flowed (RFC 3676) joined."""
    text = part.text()
    if part.kind != "text/plain" or part.parameter("format") != "flowed":
        return text
    joint = "" if part.parameter("delsp") == "yes" else " "
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n", MOST_LINES * 2):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        goes_on = depth == open_depth and words not in ("", "-- ")
        pieces.append(joint if goes_on else "\n" + ">" * depth)
        open_depth = depth if words.endswith(" ") and words.strip() not in ("", "--") else None
        pieces.append(words.removesuffix(" "))
    return "".join(pieces)[1:]

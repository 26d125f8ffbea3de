"""Fingerprints of sent emails, by which their quoted text is recognized in a reply.

A fingerprint is the text without its layout, compressed. Links give access to a seat, so each is
replaced by its length and a short hash: enough to recognize it, but not to rebuild it.
"""

import base64
import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import cast

from lxml import etree

from splendor_site.mail.parsing.text import UNSTORABLE, squeeze, visible_text

SCHEME = re.compile("https?://|mailto:")
LINK = re.compile(rf"({SCHEME.pattern})([!#-;=?-~]+)")
MASK = re.compile("\x01([0-9]+):([0-9a-f]+)\x01")
MOST_LINKS = 300
SHOWN = "//body//text()[not(parent::style)]"


@dataclass(frozen=True)
class Sent:
    subject: str
    text: str
    html: str


def fingerprint(subject: str, text: str, html: str) -> str:
    page = etree.HTML(
        b"<html>" + UNSTORABLE.sub("", html).encode(), etree.HTMLParser(encoding="utf-8")
    )
    shown = " ".join(cast("list[str]", page.xpath(SHOWN, smart_strings=False)))
    kept = "\n".join(_masked(piece) for piece in (subject, text, shown))
    return base64.b64encode(zlib.compress(kept.encode())).decode()


def _masked(text: str) -> str:
    # Splitting gives the text before a link, its scheme and the rest of it, in turn.
    pieces = [squeeze(piece) for piece in LINK.split(visible_text(UNSTORABLE.sub("", text)))]
    pieces[2::3] = [f"\x01{len(link)}:{_hash(link)}\x01" for link in pieces[2::3]]
    return "".join(pieces)


def _hash(link: str) -> str:
    return hashlib.blake2s(link.encode(), digest_size=4).hexdigest()


def recall(fingerprints: Sequence[str], reply: str) -> list[Sent]:
    """Unpack fingerprints. Restore each link that occurs in `reply`, which must be squeezed."""
    kept = [text for text in map(_unpack, dict.fromkeys(fingerprints)) if text.count("\n") == 2]
    lengths = {int(length) for text in kept for length, _ in MASK.findall(text)}
    starts = [scheme.end() for scheme in islice(SCHEME.finditer(reply), MOST_LINKS)]
    links = {_hash(link): link for link in {reply[at : at + n] for at in starts for n in lengths}}
    restored = (MASK.sub(lambda mask: links.get(mask[2], "\x01"), text) for text in kept)
    return [Sent(*text.split("\n")) for text in restored]


def _unpack(kept: str) -> str:
    try:
        return zlib.decompress(base64.b64decode(kept)).decode()
    except (ValueError, zlib.error):
        return ""

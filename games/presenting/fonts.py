"""The fonts of the board's picture. They are installed with the site, so it needs no system font.

They cover Latin, Greek, Cyrillic, Chinese, Japanese and Korean.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import fontpkg
import fontpkg_noto_sans
import noto_cjk_sans_jp_regular
from PIL.ImageFont import FreeTypeFont, Layout

NO_CHARACTER = "\U0010ffff"
SAMPLE_SIZE = 24
# Noto Sans has these letters, but they need a shaping library that Pillow does not bring.
DEVANAGARI = range(0x900, 0x980)


def legible(text: str) -> str:
    """Return the text without the symbols that no font has, or "" if a letter would be lost."""
    text = unicodedata.normalize("NFKC", text)
    if any(char.isalnum() and _family(char) is None for char in text):
        return ""
    return " ".join("".join(char for char in text if _family(char)).split())


def runs(text: str, size: int) -> list[tuple[str, FreeTypeFont]]:
    """Split the text into parts that one font can draw. Leave out what none can."""
    parts = groupby(text, _family)
    return [("".join(chars), _font(path, size)) for path, chars in parts if path]


def width(text: str, size: int) -> float:
    return sum(font.getlength(part) for part, font in runs(text, size))


def shortened(text: str, size: int, room: int) -> str:
    """Return the text, cut with an ellipsis if it is wider than `room`."""
    if width(text, size) <= room:
        return text
    while text and width(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text}…"


@lru_cache(10_000)
def _family(char: str) -> str | None:
    """Return the path of the first font that has this character."""
    if ord(char) in DEVANAGARI or unicodedata.category(char).startswith("C"):
        return None
    return next((path for path in _paths() if _has(_font(path, SAMPLE_SIZE), char)), None)


def _has(font: FreeTypeFont, char: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return bytes(font.getmask(char)) != bytes(font.getmask(NO_CHARACTER))


@cache
def _paths() -> tuple[str, str]:
    return str(fontpkg.path(fontpkg_noto_sans.FAMILY)), str(noto_cjk_sans_jp_regular.FONT_PATH)


@cache
def _font(path: str, size: int) -> FreeTypeFont:
    return FreeTypeFont(path, size, layout_engine=Layout.BASIC)

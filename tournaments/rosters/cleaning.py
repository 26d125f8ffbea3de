"""Tidying the text of one cell."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
SPACES = " \u00a0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
BREAKS = re.compile(r"[\t\n\v\f\r\x85]+")
UNSTORABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
RANK = re.compile(
    r"(?:[#=t'(]|no\.?|nr\.?|rank|rung|seed|place)?[ -]?"
    r"(?:(?P<grouped>[1-9]\d{0,2}[,.' ]\d{3})|(?P<plain>-?\d{1,9}(?:[.,]\d{1,20})?))"
    r" ?(?:st|nd|rd|th|er|re|ere|eme|e|o|a)?[.)=°]*(?: place)?"
)
MAX_QUOTE = 80


def trim(text: str) -> str:
    """The text on one line, without what cannot be seen around it or stored in a database."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return UNSTORABLE.sub("", BREAKS.sub(" ", text)).strip(SPACES + INVISIBLE)


def fold(text: str) -> str:
    """The text without letter case and accents, for comparing."""
    split = unicodedata.normalize("NFKD", text.casefold().replace("\u0131", "i"))
    return unicodedata.normalize("NFC", "".join(c for c in split if not unicodedata.combining(c)))


def quote(text: str) -> str:
    return f"“{text if len(text) <= MAX_QUOTE else text[: MAX_QUOTE - 1] + '…'}”"


def rank_in(text: str) -> float | None:
    found = RANK.fullmatch(fold(text[:40])) if text else None
    if not found:
        return None
    if found["grouped"]:
        return float(re.sub(r"\D", "", found["grouped"]))
    return float(found["plain"].replace(",", "."))

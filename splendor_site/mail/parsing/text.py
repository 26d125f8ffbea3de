"""Decode bytes by their charset, and normalize text for comparison."""

import codecs
import re
import unicodedata
from contextlib import suppress

import webencodings

# Python's own codecs, which no email uses. Punycode takes quadratic time.
NOT_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined"}
SUPERSETS = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u180e\u200c\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ufeff\ufffc]"
)
# Wrapping and quoting add and remove these at will.
LAYOUT = re.compile("[\\s>|\u200b\u200d\u0300-\u036f]+")
NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")
CHUNK = 200


def decode(data: bytes, label: str = "") -> str:
    """Decode by the declared charset. A bad byte becomes U+FFFD and spoils nothing else.

    Clients confuse UTF-8 with Windows-1252, so a label for one of them gives way if the bytes
    are plainly the other. A missing or unknown label counts as UTF-8.
    """
    codec = _codec(label)
    if codec in {"utf-8", "cp1252"}:
        as_utf8 = data.decode("utf-8", "ignore")
        is_valid = len(as_utf8.encode()) == len(data)
        codec = "utf-8" if is_valid or (codec == "utf-8" and not as_utf8.isascii()) else "cp1252"
    text = data.decode(SUPERSETS.get(codec, codec), "replace")
    return UNSTORABLE.sub("", text).removeprefix("\ufeff")


def _codec(label: str) -> str:
    """Return the name of Python's codec for a label, read as browsers read it where they can."""
    label = label[:40].encode("ascii", "ignore").decode().strip().lower()
    known = webencodings.lookup(label) or webencodings.lookup(label.removeprefix("x-"))
    # For browsers, ASCII is Windows-1252, UTF-16 is little-endian, and some charsets are banned.
    if known and known.name not in {"replacement", "x-user-defined"}:
        label = label if label in {"ascii", "us-ascii", "utf-16"} else known.codec_info.name
    with suppress(LookupError, ValueError):
        name = codecs.lookup(label.removeprefix("x-")).name
        if name != "ascii" and name not in NOT_CHARSETS:
            b" ".decode(name, "replace")  # Raises for a codec such as hex, which gives no text.
            return name
    return "utf-8"


def visible_text(text: str) -> str:
    """Drop invisible characters and collapse white space. Stored fingerprints depend on this."""
    return " ".join(INVISIBLE.sub("", text).replace("\u200b", " ").split())


def casefold_nfkd(text: str) -> str:
    """Decompose and casefold, keeping the accents. Stored fingerprints depend on this."""
    # In chunks, since normalizing a long run of accents takes quadratic time.
    chunks = (text[at : at + CHUNK] for at in range(0, len(text), CHUNK))
    return "".join(unicodedata.normalize("NFKD", chunk) for chunk in chunks).casefold()


def squeeze(text: str) -> str:
    """Casefold, and remove what wrapping and quoting change: white space and quote marks."""
    return LAYOUT.sub("", INVISIBLE.sub("", casefold_nfkd(text)))


def skeleton(squeezed: str) -> str:
    """Keep only ASCII letters and digits, which survive a change of charset or formatting."""
    return NOT_ALPHANUMERIC.sub("", squeezed)

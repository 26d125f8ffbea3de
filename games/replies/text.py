"""Bytes as text, and text in the forms that are compared."""

import codecs
import re
import unicodedata

# Python knows these, but they are no charsets, and punycode takes quadratic time.
NOT_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined"}
# Clients put these labels on UTF-8 and on Windows text alike.
LOOSE_CHARSETS = {"ascii", "iso8859-1", "cp1252"}
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u180e\u200c\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ufeff\ufffc]"
)
# Wrapping and quoting add and remove these at will.
LAYOUT = re.compile("[\\s>|\u200b\u200d\u0300-\u036f]+")
NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")
CHUNK = 200


def decode(data: bytes, charset: str = "") -> str:
    return UNSTORABLE.sub("", _decode(data, charset))


def _decode(data: bytes, charset: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        name = codecs.lookup(charset[:40]).name
        if name not in NOT_CHARSETS | LOOSE_CHARSETS | {"utf-8"}:
            return data.decode(name, "replace")
    except (LookupError, ValueError, RuntimeError):
        pass  # Moves are ASCII, so a guess at the charset still finds them.
    text = data.decode("utf-8", "replace")
    is_utf8 = len(text.encode("ascii", "ignore")) + text.count("\ufffd") < len(text)
    return text if is_utf8 else data.decode("cp1252", "replace")


def one_line(text: str) -> str:
    """Only what shows, with single spaces."""
    return " ".join(INVISIBLE.sub("", text).replace("\u200b", " ").split())


def fold(text: str) -> str:
    # In chunks, since normalizing a long run of accents takes quadratic time.
    chunks = (text[at : at + CHUNK] for at in range(0, len(text), CHUNK))
    return "".join(unicodedata.normalize("NFKD", chunk) for chunk in chunks).casefold()


def squeeze(text: str) -> str:
    """What stays the same however the text is wrapped."""
    return LAYOUT.sub("", INVISIBLE.sub("", fold(text)))


def skeleton(squeezed: str) -> str:
    """What also outlasts a change of charset, bullets or emphasis."""
    return NOT_ALPHANUMERIC.sub("", squeezed)

"""Turning bytes into text when nothing says how they were saved."""

import codecs
import re

from tournaments.rosters.code_pages import likeliest

# UTF-32 first: its mark begins with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# What `surrogateescape` leaves of a byte, mapped to that byte in Windows-1252.
STRAYS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def decode(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(encoding, "replace")
    if wide := _wide_encoding(data[:4096]):
        return data.decode(wide, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    # UTF-8 to which another program has added a few rows.
    odd = "".join(re.findall(r"[^\x00-\x7f]+", text[:500_000]))
    if 2 * sum(ord(char) in STRAYS for char in odd) <= len(odd) and _has_whole_words(text):
        return text.translate(STRAYS)
    return data.decode(likeliest(data), "replace")


def _has_whole_words(text: str) -> bool:
    """Two-byte code pages pass for UTF-8 here and there, but in the same words as they fail."""
    return not re.search(r"[\x80-\ud7ff][\udc80-\udcff]|[\udc80-\udcff][\x80-\ud7ff]", text)


def _wide_encoding(start: bytes) -> str | None:
    """Addresses are ASCII, which in UTF-16 puts a zero on one side of each character."""
    start = start.rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 8 <= len(start):
        return None
    if b"@\0\0\0" in start:
        return "utf-32-le" if start[0] else "utf-32-be"
    return "utf-16-le" if odd > even else "utf-16-be"

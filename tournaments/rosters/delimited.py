"""Splitting text into cells.

The csv module lets one stray quote swallow every row below it, and its field limit is
global. Here a quote that does not close where a cell ends is an ordinary character.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tournaments.rosters import limits
from tournaments.rosters.addresses import address_in, bare
from tournaments.rosters.cleaning import trim
from tournaments.rosters.headings import Kind, kind_of
from tournaments.rosters.values import Row

ALIGNED = "  "
SEPARATORS = ("\t", ";", ",", "|", ":", ALIGNED, "\uff0c", "\uff1b", "\x1f", "~", "^", " ")
DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
SAMPLE_ROWS = 60
SAMPLE_LENGTH = 60_000


def declared_separator(text: str) -> tuple[str | None, str]:
    """Excel's `sep=;` line, which it does not show as a row, and the text below it."""
    found = DECLARED.match(text)
    return (found[1], text[found.end() :]) if found else (None, text)


def guess_separator(text: str) -> str:
    """The separator that leaves most addresses and headings in cells of their own."""
    first = text.find("@")
    sample = text[:SAMPLE_LENGTH]
    if first > SAMPLE_LENGTH:
        sample = f"{sample[:2000]}\n{text[first - 200 : first + SAMPLE_LENGTH]}"

    def merit(separator: str) -> tuple[float, int]:
        lines = list(islice(_lines(sample, separator, limits.MAX_COLUMNS), SAMPLE_ROWS))
        split = [cells for _, cells in lines if len(cells) > 1]
        found = sum(max(map(_worth, cells[:100])) for cells in split)
        headed = [{kind_of(trim(cell)) for cell in cells[:100]} for cells in split[:10]]
        header = any(Kind.EMAIL in kinds and len(kinds - {None}) > 1 for kinds in headed)
        if separator in {" ", ":"}:
            # Both are common inside cells, so only a header of the table's width vouches for them.
            widths = [len(cells) for cells in split]
            even = bool(widths) and widths.count(widths[0]) == len(lines) > 1
            return (found - 0.25 if even and (header or separator == ":") else -1), 0
        return found + 2 * header, len(split) if separator in "\t;," else 0

    return max((one for one in SEPARATORS if one in sample or one == ","), key=merit)


def _worth(cell: str) -> float:
    text = trim(cell)
    # An address may legally hold a bar, so "Ada|ada@example.org" passes for one.
    if bare(text) and not re.search(r"[|~^]", text):
        return 1
    return 0.5 if address_in(text) else 0


def split(text: str, separator: str) -> Iterator[Row]:
    for number, texts in _lines(text, separator, limits.MAX_COLUMNS):
        if max(map(len, texts)) > limits.MAX_CELL:
            raise limits.too_long()
        if number > limits.LAST_ROW:
            raise limits.too_far()
        if len(texts) > limits.MAX_COLUMNS:
            raise limits.too_wide()
        if cells := {at: cell for at, raw in enumerate(texts) if raw and (cell := trim(raw))}:
            yield Row(number, cells, {})


def _lines(text: str, separator: str, most: int) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its number; cells past the first `most` are dropped."""
    gap = " {2,}+" if separator == ALIGNED else re.escape(separator)
    pad = "" if " " in separator else " *+"
    blanks = re.compile(rf'(?:(?:{gap}| |"")*+(?:\n|\Z))*+')
    cell = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|((?:(?!{gap}).)*+))(?:({gap})|\n|\Z)')
    at = number = 0
    while (start := _end(blanks, text, at)) < len(text):
        number += 1 + text.count("\n", at, start)
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if '"' in text[start:end]:
            cells, at = _quoted(text, start, cell, most)
        else:
            line, at = text[start:end], end + 1
            cells = re.split(gap, line.strip(" ") if separator == ALIGNED else line, maxsplit=most)
        yield number, cells


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _quoted(text: str, at: int, cell: re.Pattern[str], most: int) -> tuple[list[str], int]:
    cells: list[str] = []
    while len(cells) <= most and (found := cell.match(text, at)):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        at = found.end()
        if not found[3]:
            break
    return cells, at

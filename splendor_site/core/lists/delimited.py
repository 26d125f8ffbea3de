"""Splitting delimited text into rows, and checking any rows against the size limits."""

import csv
import re
from collections.abc import Iterable, Sequence

from splendor_site.core.lists import limits
from splendor_site.core.lists.addresses import address_in, bare
from splendor_site.core.lists.cleaning import trim
from splendor_site.core.lists.headings import kind_of
from splendor_site.core.lists.values import Row

SEPARATORS = "\t,;|\uff0c"
# A rule under a header, or the fence around text that was copied from a chat.
DECORATION = re.compile(r"[-=:+| ]*(?:---|===)[-=:+| ]*|```\w*")
SAMPLE = 60


def guess_separator(lines: list[str]) -> str:
    """Return the separator that best isolates addresses and headings, or else splits most rows.

    `csv.Sniffer` needs rows of equal width, so it fails on a title or a short row.
    """
    sample = [line[:1000] for line in lines[: limits.MAX_PREAMBLE + SAMPLE] if line.strip()]

    def merit(separator: str) -> tuple[float, int, int]:
        split = [cells for line in sample if len(cells := _cells(line, separator)) > 1]
        header = max((len({*map(kind_of, cells[:30])} - {None}) for cells in split[:10]), default=0)
        worth = sum(max(map(_worth, cells)) for cells in split) + 2 * (header > 1)
        return worth, len(split), sum(map(len, split))

    return max(SEPARATORS, key=merit)


def _worth(cell: str) -> float:
    """Score a cell: 1 if it is only an address, 0.5 if it contains one, and otherwise 0."""
    # An address may legally hold a bar, so "Ada|ada@example.org" passes for one.
    return 0 if not address_in(cell) else 1 if bare(cell) and "|" not in cell else 0.5


def split(lines: list[str], separator: str, bounds: limits.Bounds = limits.OF_PEOPLE) -> list[Row]:
    whole = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return rows_of(whole, bounds)
    except csv.Error:  # A stray quote, which must not swallow the rows below it.
        return rows_of((_cells(line, separator) for line in lines), bounds)


def _cells(line: str, separator: str) -> list[str]:
    quote = None if line.count('"') % 2 else '"'
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, quotechar=quote))
    except csv.Error:
        raise limits.too_long() from None


def rows_of(grid: Iterable[Sequence[str]], bounds: limits.Bounds = limits.OF_PEOPLE) -> list[Row]:
    """Return the rows that are not blank, with trimmed cells. Raises Unreadable past a limit."""
    rows, filled = [], 0
    for number, texts in enumerate(grid, 1):
        if not any(texts):
            continue
        if max(map(len, texts)) > limits.MAX_CELL:
            raise limits.too_long()
        filled += len(texts) - texts.count("")
        if filled > bounds.cells or any(texts[limits.MAX_COLUMNS :]):
            raise bounds.too_many_cells()
        cells = {at: cell for at, raw in enumerate(texts) if raw and (cell := trim(raw))}
        if not all(map(is_decoration, cells.values())):
            rows.append(Row(number, cells))
        if len(rows) > bounds.rows + limits.MAX_PREAMBLE:
            raise bounds.too_many_rows()
    return rows


def is_decoration(text: str) -> bool:
    return len(text) < 200 and bool(DECORATION.fullmatch(text))

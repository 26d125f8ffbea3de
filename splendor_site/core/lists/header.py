"""Finding a list's header row and its first row of people, below any titles."""

import re

from splendor_site.core.lists.addresses import address_in
from splendor_site.core.lists.headings import Kind, kind_of
from splendor_site.core.lists.limits import MAX_PREAMBLE
from splendor_site.core.lists.values import Row
from splendor_site.core.text import fold

MAX_HEADINGS = 100
BLANK = re.compile(
    r"[-\u2013\u2014?./x0 ]*|#?n[/.]? ?a\.?|none|null|nil|no|tb[acd]|unknown|anonymous|missing"
    r"|offline|in[- ]person|(?:has )?no (?:e-?mail|mail|address)(?: address)?|keine?|aucune?|geen"
    r"|ninguno"
)
REMARK = re.compile(r"^#|:|^(?:totals?|sum|summe|gesamt)\b|\d (?:players|rows|members)\b")
TITLE = re.compile(
    r"\d{4}|\b(?:list|roster|league|club|season|players|members|export|exported|generated|"
    r"report|tournament|ladder)\b"
)


def means_nothing(text: str) -> bool:
    """Return whether the text is a placeholder for an empty cell, such as "n/a" or "-"."""
    return bool(BLANK.fullmatch(fold(text[:100]).strip("()")))


def is_remark(text: str) -> bool:
    """Return whether the text is a total or a sentence, and so not a name."""
    return len(text.split(maxsplit=8)) > 8 or bool(REMARK.search(text[:200].lower()))


def is_title(text: str) -> bool:
    return is_remark(text) or bool(TITLE.search(text[:200].lower()))


def address_columns(row: Row) -> list[int]:
    return [at for at, cell in row.cells.items() if address_in(cell)]


def find_header(rows: list[Row]) -> int | None:
    """Return the index of the row with the most known headings, or None.

    In a tie between weak candidates the later row wins, since titles come first.
    """
    best, most, with_addresses, budget = None, 0.0, 0, 20 * MAX_HEADINGS
    for index, row in enumerate(rows[:MAX_PREAMBLE]):
        # A title may give the organizer's address, but not many.
        if with_addresses > 3 or (budget := budget - min(len(row.cells), MAX_HEADINGS)) < 0:
            break
        if address_columns(row):
            with_addresses += 1
            continue
        merit = _merit(row)
        if with_addresses and (merit < 3 or most >= 3):
            continue
        if merit > most or 0 < merit == most < 3:
            best, most = index, merit
    return best


def _merit(row: Row) -> float:
    """Score a row as a header. It scores 0 without a heading for a name or an email address."""
    cells = [cell for cell in list(row.cells.values())[:MAX_HEADINGS] if not means_nothing(cell)]
    kinds = {kind_of(cell) for cell in cells} - {None}
    mail = bool(kinds & {Kind.EMAIL, Kind.SECOND_EMAIL, Kind.OTHERS_EMAIL})
    if not (mail or kinds & {Kind.NAME, Kind.PLAYER, Kind.FIRST, Kind.LAST}):
        return 0
    return 0.5 if len(row.cells) == 1 else len(kinds) + mail


def find_start(rows: list[Row]) -> tuple[Row | None, int]:
    """Return the header row or None, and the index of the first player's row."""
    index = find_header(rows)
    is_wide = sum(len(row.cells) > 1 for row in rows) * 2 >= len(rows)
    if index is None or (len(rows[index].cells) == 1 and is_wide):  # A title, as in "Email list".
        return None, _first_player(rows)
    return rows[index], index + 1


def _first_player(rows: list[Row]) -> int:
    """Return the first player's index in a list with no header. A doubtful row is kept."""
    start = next((at for at, row in enumerate(rows) if address_columns(row)), None)
    if start is None:
        return next((at for at, row in enumerate(rows) if not _has_title(row)), 0)
    column = address_columns(rows[start])[0]
    while start and _may_be_player(rows[start - 1], rows[start], column):
        start -= 1
    return start


def _has_title(row: Row) -> bool:
    return is_title(next(iter(row.cells.values())))


def _may_be_player(row: Row, below: Row, column: int) -> bool:
    if cell := row.cells.get(column):
        return means_nothing(cell) or bool(re.search(r"@|\w\.\w", cell))
    return below.number == row.number + 1 and not _has_title(row)

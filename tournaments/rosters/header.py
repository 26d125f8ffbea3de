"""Finding where the titles end and the players begin."""

import re

from tournaments.rosters.addresses import address_in
from tournaments.rosters.cleaning import fold
from tournaments.rosters.headings import Kind, kind_of
from tournaments.rosters.limits import MAX_PREAMBLE
from tournaments.rosters.values import Row

MAX_HEADINGS = 200
NO_ADDRESS = re.compile(
    r"[-\u2013\u2014?./x0 ]*|#?n[/.]? ?a\.?|none|null|nil|no|tb[acd]|unknown|missing|offline"
    r"|in[- ]person|(?:has )?no (?:e-?mail|mail|address)(?: address)?|keine|aucune?|geen|ninguno"
)
NO_PERSON = re.compile(
    r"^#|:|\d{4}|\d (?:players|rows|members)|\b(?:totals?|sum|summe|gesamt|count|list|roster|"
    r"league|club|season|players|members|export|exported|generated|report|tournament|ladder)\b"
)


def means_no_address(text: str) -> bool:
    return bool(NO_ADDRESS.fullmatch(fold(text[:100]).strip("()")))


def is_caption(text: str) -> bool:
    """Whether this is a title, a total or a remark, and so nobody's name."""
    return len(text.split()) > 6 or bool(NO_PERSON.search(fold(text[:200])))


def address_columns(row: Row) -> list[int]:
    found = [at for at, cell in row.cells.items() if "@" in cell and address_in(cell)]
    return sorted({*found, *row.links})


def find_header(rows: list[Row]) -> int | None:
    """The index of the row that names most columns. Of equals the lowest, as titles come first."""
    best, most, with_addresses = None, 0.0, 0
    for index, row in enumerate(rows[:MAX_PREAMBLE]):
        if address_columns(row):
            with_addresses += 1
            # A title may give the organizer's address, but not many.
            if with_addresses > 3:
                break
            continue
        merit = _merit(row)
        if with_addresses and (merit < 3 or most >= 3):
            continue
        if merit and (merit > most or (merit == most and merit < 3)):
            best, most = index, merit
    return best


def _merit(row: Row) -> float:
    cells = [cell for cell in list(row.cells.values())[:MAX_HEADINGS] if not means_no_address(cell)]
    kinds = {kind_of(cell) for cell in cells} - {None}
    mail = bool(kinds & {Kind.EMAIL, Kind.OTHER_EMAIL})
    named = bool(kinds & {Kind.NAME, Kind.PLAYER, Kind.FIRST, Kind.LAST})
    if len(row.cells) == 1:
        return 0.5 if mail or named else 0
    return len(kinds) + mail if mail or named else 0


def first_player(rows: list[Row], column: int) -> int:
    """Where the players start when no heading is known. In doubt a row is kept, and so shown."""
    first = next(at for at, row in enumerate(rows) if column in address_columns(row))
    start = first
    while start and _may_be_player(rows[start - 1], rows[start], column):
        start -= 1
    return start


def _may_be_player(row: Row, below: Row, column: int) -> bool:
    if cell := row.cells.get(column):
        return means_no_address(cell) or bool(re.search(r"@|\w\.\w", cell))
    return below.number == row.number + 1 and not any(map(is_caption, row.cells.values()))

"""How much is read, and what is said past that."""

from tournaments.rosters.values import Unreadable

MAX_BYTES = 5 * 1024 * 1024
MAX_UNZIPPED = 50 * 1024 * 1024
MAX_ROWS = 20_000
# Titles and the header do not count towards MAX_ROWS.
MAX_PREAMBLE = 100
# Nor do blank rows, within reason.
LAST_ROW = 100_000
# Excel's own limits, so nothing that it saves is past them.
MAX_COLUMNS = 16_384
MAX_CELL = 32_767


def too_large() -> Unreadable:
    return Unreadable("The list is larger than 5 MB. Keep only the columns you need, or split it.")


def too_many_rows() -> Unreadable:
    return Unreadable(f"The list has more than {MAX_ROWS:,} rows. Split it into smaller lists.")


def too_far() -> Unreadable:
    return Unreadable(
        f"The sheet reaches far past the limit of {MAX_ROWS:,} rows, perhaps with empty ones. "
        "Copy just the players into a new sheet."
    )


def too_wide() -> Unreadable:
    return Unreadable(f"A row has more than {MAX_COLUMNS:,} columns. Put each player in a row.")


def too_long() -> Unreadable:
    return Unreadable(f"A cell holds more than {MAX_CELL:,} characters. Shorten or delete it.")

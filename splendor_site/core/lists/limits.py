"""The size limits of a list, and the errors for exceeding them."""

from collections.abc import Callable
from typing import NamedTuple

from splendor_site.core.i18n import gettext as _
from splendor_site.core.lists.values import Unreadable

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
# Titles and the header do not count towards MAX_ROWS.
MAX_PREAMBLE = 100
# Nor do blank rows, within reason.
LAST_ROW = 100_000
MAX_COLUMNS = 1000
MAX_CELLS = 20 * MAX_ROWS
MAX_CELL = 32_767  # As in Excel.
MAX_NAME = 80
MOST_ALIASES = 20


def too_large() -> Unreadable:
    return Unreadable(
        _("The list is larger than 5 MB. Keep only the columns you need, or split it.")
    )


def too_many_rows() -> Unreadable:
    return Unreadable(_("The list has more than 20,000 rows. Split it into smaller lists."))


def too_many_cells() -> Unreadable:
    return Unreadable(
        _(
            "The sheet is too large: far over 20,000 rows, or over 1,000 columns or 400,000 cells. "
            "Empty ones count too. Copy just the players into a new file."
        )
    )


def too_long() -> Unreadable:
    return Unreadable(_("A cell holds more than 32,767 characters. Shorten or delete it."))


class Bounds(NamedTuple):
    """A table's size limits, and the errors to raise past them."""

    rows: int = MAX_ROWS
    cells: int = MAX_CELLS
    too_many_rows: Callable[[], Unreadable] = too_many_rows
    too_many_cells: Callable[[], Unreadable] = too_many_cells


OF_PEOPLE = Bounds()

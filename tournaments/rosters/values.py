"""What a reading returns, and the rows that it is made from."""

from typing import NamedTuple


class Unreadable(ValueError):
    """Nothing can be imported. The message names the cause and what to do."""


class Player(NamedTuple):
    name: str | None
    email: str
    row: int
    rank: float | None
    household: str


class Problem(NamedTuple):
    row: int
    reason: str
    name: str | None  # Only where the row has no address at all: it may be an in-person player.


class Roster(NamedTuple):
    players: list[Player]
    problems: list[Problem]


class Row(NamedTuple):
    """Blank cells are left out, so that a wide and empty sheet costs nothing."""

    number: int
    cells: dict[int, str]
    links: dict[int, str]  # The `mailto:` target behind a cell.


class Entry(NamedTuple):
    """Somebody as the file gives them, before the address is judged."""

    row: int
    name: str
    address: str
    rank: float | None = None
    household: str = ""
    misplaced: str = ""  # An address of this row that is outside the address column.

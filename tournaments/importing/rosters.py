"""Reading a list of players from a file."""

from splendor_site.core.lists import Choices, Roster, read_sheets, sheet_of
from splendor_site.core.lists.values import GUESS
from tournaments.importing.files import sheets_in


def read(data: bytes, choices: Choices = GUESS) -> Roster:
    """Return the players and problem rows of a file. Raises only `Unreadable`."""
    return read_sheets(sheets_in(data, choices.encoding, sheet_of), choices)

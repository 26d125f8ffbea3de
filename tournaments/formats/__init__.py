"""The season formats, one class each. They take and return plain values, and write nothing."""

from tournaments.formats.base import Format
from tournaments.formats.divisions import Divisions
from tournaments.formats.groups import Groups
from tournaments.formats.heats import Heats
from tournaments.formats.knockout import Knockout
from tournaments.formats.ladder import Ladder
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss

__all__ = ["FORMATS", "SUGGESTED", "USUAL", "Format", "Heats", "UnknownFormat", "named"]

FORMATS: dict[str, type[Format]] = {
    each.name: each
    for each in (
        Ladder,
        RoundRobin,
        Swiss,
        Knockout,
        Divisions,
        Groups,
        Heats,
    )
}
USUAL = Ladder.name  # The default in the API.
SUGGESTED = Swiss.name  # The default on the page for a new season.


class UnknownFormat(LookupError):
    pass


def named(name: str) -> type[Format]:
    """Return the format's class. Raises `UnknownFormat`."""
    if name not in FORMATS:
        raise UnknownFormat(f"This release has no format called {name!r}.")
    return FORMATS[name]

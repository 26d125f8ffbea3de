"""Reading a sheet of results that is written on one line."""

from datetime import date

from splendor_site.core.lists import Choices
from tournaments.importing.names import Matcher
from tournaments.importing.results.reading import read

TODAY = date(2026, 12, 29)
ROSTER = ("A", "B", "C", "E", "Ann", "Bo", "Cy")


def read_file(data, roster=ROSTER, **choices):
    members = Matcher((name, at) for at, name in enumerate(roster, 1))
    return read(data, Choices(**choices), members, TODAY)


def history(lines, roster=ROSTER, **choices):
    """Rows are parted by a bar, and @ stands for a date."""
    text = lines.replace(" | ", "\n").replace("@", "2024-01-05")
    return read_file(text.encode(), roster, **choices)


def written(found):
    return [" ".join(f"{seat.name}{seat.place}" for seat in game.seats) for game in found.games]


def places(lines, **choices):
    """Of a sheet that has no problem row and raises no question."""
    found = history(lines, **choices)
    assert (found.problems, found.questions) == ([], [])
    return written(found)

"""Group rows into games, for sheets with one row per player."""

from collections.abc import Sequence
from typing import NamedTuple

from splendor_site.core.lists.values import Row
from splendor_site.core.text import fold
from tournaments.importing.names import same
from tournaments.importing.results import dates, placing
from tournaments.importing.results.cells import LOST
from tournaments.importing.results.layout import Layout
from tournaments.importing.results.values import BadRow, Line, Use

NO_GAME = 100


class _Way(NamedTuple):
    """The best way to cut the rest of a run into games."""

    cost: tuple[int, int]  # The number of games not of the chosen size, then the sum of `_oddity`.
    first_size: int
    is_only_one: bool


def runs(layout: Layout, rows: Sequence[Row]) -> list[list[Row]]:
    """Group the rows by day and game number. Without numbers, an empty row ends a group too."""
    found: dict[object, list[Row]] = {}
    numbers, day, key = [""] * len(layout.at[Use.GAME]), None, None
    for last, row in zip([None, *rows], rows, strict=False):
        written = dates.readings(layout.cell(row, Use.DATE))
        is_new = last is None or row.number > last.number + 1
        is_new |= bool(written and last and (written != day or not layout.cell(last, Use.DATE)))
        day = written or day
        given = zip(layout.at[Use.GAME], numbers, strict=True)
        numbers = [fold(row.cells.get(column, "")) or earlier for column, earlier in given]
        key = (*numbers, *(day or {}).values()) if any(numbers) else row.number if is_new else key
        found.setdefault(key, []).append(row)
    return list(found.values())


def cut(layout: Layout, run: list[Row], size: int | None) -> tuple[list[list[Row]], bool]:
    """Split a run of rows into its likeliest games. Also return whether no other split ties."""
    lines = [_line(layout, row) for row in run]
    ways = {len(run): _Way((0, 0), 0, True)}
    for start in reversed(range(len(run))):
        options = []
        for count in range(min(placing.MOST_PLAYERS, len(run) - start), 0, -1):
            rest = ways[start + count]
            oddity = _oddity(lines[start : start + count], is_sorted=lines[0].place == 1)
            cost = rest.cost[0] + (size not in {None, count}), rest.cost[1] + oddity
            options.append(_Way(cost, count, rest.is_only_one))
        best = min(options, key=lambda way: way.cost)
        rivals = sum(way.cost == best.cost for way in options)
        ways[start] = best._replace(is_only_one=best.is_only_one and rivals == 1)
    games, start = [], 0
    while start < len(run):
        games.append(run[start : (start := start + ways[start].first_size)])
    return games, ways[0].is_only_one


def _line(layout: Layout, row: Row) -> Line:
    try:
        line = layout.lines(row)[0]
    except BadRow:
        return Line(str(row.number))  # Its game is refused later, with the cause.
    return line._replace(place=1) if layout.names_winner(row) else line


def _oddity(lines: list[Line], *, is_sorted: bool) -> int:
    """Return a penalty for how unlikely these lines are as one game. An ordinary game gets 0."""
    if len({same(line.name) for line in lines}) < max(len(lines), 2):
        return NO_GAME * 2 * len(lines)
    if not any(line.place and line.place <= LOST for line in lines):
        return 0 if placing.top_score(lines) >= placing.WINNING_SCORE else NO_GAME
    places = sorted(line.place or LOST for line in lines)
    if places[0] != 1 or any(p < LOST and p != 1 + places.index(p) for p in places):
        return NO_GAME
    return 2 if places[1] == 1 else int(is_sorted and lines[0].place != 1)

"""`Draft`, which holds the use of each column of a results sheet while uses are being guessed."""

from collections.abc import Callable, Iterable, Mapping

from splendor_site.core.lists.cleaning import rank_in
from splendor_site.core.lists.table import Table
from tournaments.importing.names import Matcher
from tournaments.importing.results import cells, headings
from tournaments.importing.results.games import Games
from tournaments.importing.results.layout import SAMPLE, Layout
from tournaments.importing.results.values import Use

CELLS_TRIED = 20_000  # A guess is tried on this much of the sheet.


class Draft:
    """`uses` has the organizer's choices and the guesses. `unsure` are the guesses to ask about."""

    def __init__(self, table: Table, chosen: Mapping[int, Use], members: Matcher) -> None:
        self.table, self.chosen, self.members = table, chosen, members
        self.uses, self.unsure = dict(chosen), set[int]()
        self.headings = {at: table.headings.get(at, "") for at in table.letters}
        self.hints = {
            at: None if members.exactly(text) else headings.use_of(text)
            for at, text in list(self.headings.items())[: headings.MOST_COLUMNS]
        }
        self.cells = {
            at: [cell for cell in table.cells[at].values() if not cells.is_empty(cell)]
            for at in table.letters
        }

    def layout(self, changes: Mapping[int, Use] = {}) -> Layout:
        return Layout(self.table, {**self.uses, **changes}, self.members)

    def tried(self, use: Use = Use.UNUSED, columns: Iterable[int] = ()) -> Games:
        """Return the games that a sample of the rows would give if these columns had this use."""
        rows = self.table.rows[: CELLS_TRIED // len(self.table.letters)]
        return Games(self.layout(dict.fromkeys(columns, use)), rows, {}, lambda _cell: None)

    def free(self, *hints: Use | None) -> list[int]:
        """Return the unassigned columns whose heading suggests one of `hints` (None: no hint)."""
        return [at for at, hint in self.hints.items() if hint in hints and at not in self.uses]

    def used_as(self, *uses: Use) -> list[int]:
        return sorted(at for at, use in self.uses.items() if use in uses)

    def take(self, use: Use, columns: Iterable[int], *, is_sure: bool = True) -> None:
        """Assign the use to these columns, except those that the organizer has chosen a use for."""
        taken = dict.fromkeys((at for at in columns if at not in self.chosen), use)
        self.uses |= taken
        self.unsure = self.unsure - {*taken} if is_sure else self.unsure | {*taken}

    def mostly(self, at: int, test: Callable[[str], object]) -> bool:
        sample = self.cells[at][:SAMPLE]
        return 2 * sum(map(bool, map(test, sample))) > len(sample)

    def says(self, at: int, pattern: str) -> bool:
        return headings.says(pattern, self.headings[at])

    def words(self, at: int) -> set[str]:
        return set(headings.words_of(self.headings[at]).split())

    def is_figure(self, cell: str) -> bool:
        """Return whether the cell is a number, a word such as "won", or several scores."""
        is_word = cells.outcome_in(cell) is not None and not self.members.exactly(cell)
        is_number = rank_in(cell) is not None or cells.NUMBER.fullmatch(cell.rstrip("*"))
        return bool(is_word or is_number or cells.figures_in(cell))

"""Reading the players of a row, once each column has its use."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from splendor_site.core.i18n import gettext as _
from splendor_site.core.lists.cleaning import quote
from splendor_site.core.lists.table import Table
from splendor_site.core.lists.values import Row
from tournaments.importing.names import Matcher, same
from tournaments.importing.results import cells
from tournaments.importing.results.cells import is_empty
from tournaments.importing.results.headings import LOST, ordinal, player_in, says, words_of
from tournaments.importing.results.values import BadRow, Line, Use

NAMES = (Use.PLAYER, Use.PLAYERS, Use.WINNER, Use.RUNNER_UP, Use.LOSER)
AND = re.compile(r" ?(?:[;&+|、]|(?<!<)/) ?| (?:and|und|vs?\.?|versus) ", re.IGNORECASE)
WITH_SCORE = re.compile(r"(.+?) ?[(:] ?([0-9]{1,2})\)?")
ME = {"me", "i", "i did", "i won", "myself"}
OPPOSITE = {
    "yes": "no",
    "no": "yes",
    "y": "n",
    "n": "y",
    "true": "false",
    "false": "true",
    "x": "n",
}
SAMPLE = 50


class Layout:
    """Reads rows, given each column's use.

    A row is one game, unless there is only one column of players. Then it is one seat of a game.
    """

    def __init__(self, table: Table, uses: Mapping[int, Use], members: Matcher) -> None:
        self.headings, self.uses, self.members = table.headings, uses, members
        self.at: dict[Use, list[int]] = defaultdict(list)
        for column in sorted(uses):
            self.at[uses[column]].append(column)
        own, sample = self.at[Use.OWN_SCORE] or self.at[Use.OWN_PLACE], table.rows[:SAMPLE]
        self.own = {at: player_in(self.headings.get(at, ""), members) for at in own}
        self.seats = own or sorted(self.at[Use.PLAYER] + self.at[Use.PLAYERS])
        # The winner's column either repeats one of those players, or is a seat of its own.
        won = [self.names_winner(row) for row in sample if self.cell(row, Use.WINNER)]
        self.winner_share = sum(won) / (len(won) or 1)
        self._repeats_winner = bool(own or self.seats[1:] or self.winner_share)
        if not self._repeats_winner:
            self.seats = [column for column in sorted(uses) if uses[column] in NAMES]
        self.is_by_seat = [uses[column] for column in self.seats] == [Use.PLAYER]
        for use in Use.PLACE, Use.SCORE, Use.CARDS:
            self.at[use] = self._paired(self.at[use])
        later = sorted(self.at[Use.RUNNER_UP], key=lambda at: ordinal(self.headings.get(at, "")))
        self._places = dict.fromkeys(self.at[Use.WINNER], 1) | {
            c: n for n, c in enumerate(later, 2)
        }
        figures = [f for row in sample if (f := cells.figures_in(self._result(row)))]
        self._is_best_first = not self._repeats_winner or (
            len(figures) > 2 and all(each[0] == max(each) for each in figures)
        )

    def cell(self, row: Row, use: Use) -> str:
        return next((cell for cell in self._cells(row, use) if not is_empty(cell)), "")

    def is_one_sided(self, row: Row) -> bool:
        """Whether its result is a word such as "won", which is said of the first player."""
        result = self._result(row)
        return not self.is_by_seat and (
            cells.outcome_in(result) is not None or result in {"1", "2"}
        )

    def lines(self, row: Row) -> list[Line]:
        """Return a Line for each player in the row, for `with_winner` to complete.

        Raises BadRow.
        """
        seats = self._names(row)
        places, scores, cards = (
            self._figures(row, use) for use in (Use.PLACE, Use.SCORE, Use.CARDS)
        )
        if self.own:
            own = [row.cells.get(column, "") for column in self.own]
            places, scores = (places, own) if self.at[Use.OWN_SCORE] else (own, scores)
        lines = []
        for at, (column, cell) in enumerate(seats):
            place, score, count = (
                each[at] if each[at:] else "" for each in (places, scores, cards)
            )
            if not is_empty(cell):
                found = not self.members.exactly(cell) and WITH_SCORE.fullmatch(cell)
                name, score = (found[1], score or found[2]) if found else (cell, score)
                lines.append(_line(name, str(self._places.get(column, place)), score, count))
            elif self.is_by_seat or self._places.get(column) == 1 or not is_empty(score):
                raise BadRow(
                    _("The name under %s is missing.") % quote(self.headings.get(column, ""))
                )
        return lines

    def with_winner(self, rows: Sequence[Row], lines: list[Line]) -> list[Line]:
        """Apply what is said once for a whole game: a draw, its winner, or all its scores."""
        result, names = self._result(row := rows[0]), [line.name for line in lines]
        winner = " & ".join(dict.fromkeys(filter(None, (self.cell(r, Use.WINNER) for r in rows))))
        is_drawn = any(cells.is_ticked(self.cell(each, Use.DRAW)) for each in rows)
        if is_drawn or cells.outcome_in(result) == cells.DRAWN or cells.is_draw_word(winner):
            lines = self._with_figures(result, lines)
            are_scores_told = lines[2:] and all(line.score is not None for line in lines)
            return [line._replace(place=None if are_scores_told else 1) for line in lines]
        if not self._repeats_winner and winner:
            return self._with_figures(result, lines)
        if not winner and self.is_one_sided(row):
            winner = "1" if cells.place_in(result) == 1 else "2" if len(names) == 2 else ""
        elif not (winner or cells.figures_in(result) or cells.NUMBER.fullmatch(result)):
            winner = result
        placed = dict.fromkeys(self._among(winner, names, row), 1)
        if winner and not placed:
            raise BadRow(_("The winner, %s, is not one of the players.") % quote(winner))
        if any(line.place not in {None, 1} for line in lines if line.name in placed):
            raise BadRow(_("The winner, %s, is not in first place.") % quote(winner))
        for column in self.at[Use.RUNNER_UP]:
            later = self._among(row.cells.get(column, ""), names, row)
            placed = dict.fromkeys(later, self._places[column]) | placed
        if all(line.score is None for line in lines):  # The loser among several comes last.
            placed = (
                dict.fromkeys(self._among(self.cell(row, Use.LOSER), names, row), cells.GAVE_UP)
                | placed
            )
        lines = [line._replace(place=placed.get(line.name, line.place)) for line in lines]
        return self._with_figures(result, lines)

    def names_winner(self, row: Row) -> bool:
        names = [name for _column, name in self._names(row) if name]
        return bool(self._among(self.cell(row, Use.WINNER), names, row))

    def _with_figures(self, result: str, lines: list[Line]) -> list[Line]:
        """Give each player their score from a cell such as "15-11". The winner's may come first."""
        if not (figures := cells.figures_in(result)):
            return lines
        if len(figures) != len(lines):
            raise BadRow(_("%s is not one score for each player.") % quote(result))
        places = [line.place for line in lines]
        if 1 in places and self._is_best_first and figures[0] == max(figures):
            figures.insert(places.index(1), figures.pop(0))
        return [line._replace(score=score) for line, score in zip(lines, figures, strict=True)]

    def _cells(self, row: Row, use: Use) -> list[str]:
        """Return the row's cells with this use. Under a heading like "Lost?", swap yes and no."""
        found = ((row.cells.get(at, ""), self.headings.get(at, "")) for at in self.at[use])
        return [
            OPPOSITE.get(cell.lower(), cell) if use is Use.PLACE and says(LOST, heading) else cell
            for cell, heading in found
        ]

    def _result(self, row: Row) -> str:
        """The cell of a column that holds the result of the whole game."""
        lone = (use for use in (Use.SCORE, Use.PLACE) if len(self.at[use]) == 1)
        found = [] if self.is_by_seat else [self.cell(row, use) for use in lone]
        found = [cell for cell in found if not (self.at[Use.PLACE] and cells.places_in(cell))]
        return max(found, key=lambda cell: (cells.is_draw_word(cell), bool(cell)), default="")

    def _figures(self, row: Row, use: Use) -> list[str]:
        """Return the row's values with this use, one for each seat."""
        if len(found := self._cells(row, use)) != 1 or self.is_by_seat:
            return found
        listed = {Use.CARDS: cells.figures_in(found[0]), Use.PLACE: cells.places_in(found[0])}
        return [*map(str, listed.get(use, ()))]

    def _names(self, row: Row) -> list[tuple[int, str]]:
        """Return the row's players as (column, name) pairs."""
        if self.own:
            return [
                (at, "" if is_empty(row.cells.get(at, "")) else n) for at, n in self.own.items()
            ]
        return [
            (column, name)
            for column in self.seats
            for name in self._split(row.cells.get(column, ""), self.uses[column] is Use.PLAYERS)
        ]

    def _split(self, cell: str, is_list: bool) -> list[str]:
        """Split a cell into names. A comma may be part of one name, as in "Fenwick, Ida"."""
        if self.members.exactly(cell):
            return [cell]
        names = []
        for part in AND.split(cell[:400]):
            halves = [half.strip() for half in part.split(",")]
            are_several = is_list or len(halves) > 2 or all(map(self.members.exactly, halves))
            names += halves if are_several and not self.members.exactly(part) else [part]
        return [cell] if is_empty(cell) else names

    def _among(self, winner: str, names: list[str], row: Row) -> list[str]:
        """Return the `names` that the text `winner` refers to, or [] if any part of it is unclear.

        It may give a name, a first name, a seat number or the heading of a player's column.
        """
        found: list[str] = []
        if not winner:
            return found
        for part in [winner] if same(winner) in map(same, names) else self._split(winner, True):
            word = re.sub("^(?:my|the) ", "", same(part))
            headed = (at for at in self.seats if same(self.headings.get(at, "")) == word)
            fitting = (
                [name for name in names if same(name) == same(part)]
                or [name for name in names if same(name).startswith(f"{same(part)} ")]
                or [row.cells[at] for at in headed if row.cells.get(at) in names]
                or [name for at, name in enumerate(names, 1) if part == str(at) and names[1:]]
                or (names[:1] if word in ME and names[1:] else [])
            )
            if len(fitting) != 1:
                return []
            found += fitting
        return found

    def _paired(self, columns: list[int]) -> list[int]:
        """Order the columns like the seats, by their headings: "Score 2" goes with "Player 2"."""

        def words(at: int) -> set[str]:
            return set(words_of(self.headings.get(at, "")).split())

        if len(columns) != len(self.seats):
            return columns
        paired = [max(columns, key=lambda at: len(words(at) & words(seat))) for seat in self.seats]
        return paired if len(set(paired)) == len(columns) else columns


def _line(name: str, place: str, score: str, cards: str) -> Line:
    if score.endswith("*"):  # It marks the winner.
        place, score = place or "1", score.rstrip("* ")
    has_left = not score.isdigit() and cells.outcome_in(score) == cells.GAVE_UP
    return Line(
        name,
        cells.GAVE_UP if has_left else cells.place_in(place),
        cells.number_in(score, _("%s is not a score.")),
        cells.number_in(cards, _("%s is not a number of cards.")),
    )

"""Collecting a sheet's cells and links in one pass.

openpyxl either streams and loses the links, or builds every cell that a file declares.
"""

import re
from functools import lru_cache

from tournaments.rosters import limits
from tournaments.rosters.addresses import FORMULA, address_in
from tournaments.rosters.archive import Attributes, relation_id
from tournaments.rosters.cleaning import trim
from tournaments.rosters.values import Row

ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
LABEL = re.compile(r'[,;]\s*"([^"]*)"\s*\)$')
DIGITS = "0123456789"


class Strings:
    """Gathers text from its runs, leaving out the reading aids that Japanese Excel adds."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.gathered = ""
        self.listening = self.phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.phonetic = self.phonetic or tag == "rPh"
        self.listening = tag in {"t", "v", "f"} and not self.phonetic

    def text(self, text: str) -> None:
        if self.listening:
            self.gathered += text
            if len(self.gathered) > limits.MAX_CELL:
                raise limits.too_long()

    def end(self, tag: str) -> None:
        self.listening = False
        if tag == "si":
            self.found.append(self.take())
        elif tag == "rPh":
            self.phonetic = False

    def take(self) -> str:
        text, self.gathered = self.gathered, ""
        if "_x" in text:
            text = ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        return trim(text)


class Sheet(Strings):
    def __init__(self, shared: list[str], related: dict[str, tuple[str, str]]) -> None:
        super().__init__()
        self.shared, self.related = shared, related
        self.rows: dict[int, Row] = {}
        self.number = self.column = self.linked = self.length = 0
        self.kind = self.formula = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            place = attributes.get("r")
            self.column = _column(place.rstrip(DIGITS)) if place else self.column + 1
            self.kind, self.formula, self.gathered = attributes.get("t", ""), "", ""
            if place and len(place) > 6 and _place(place)[0] > limits.LAST_ROW:
                raise limits.too_far()
        elif tag == "row":
            self.number, self.column = int(attributes.get("r", self.number + 1)), -1
        elif tag == "hyperlink":
            self._link(attributes)
        elif tag == "dimension":
            if _place(attributes.get("ref", "").rpartition(":")[2])[0] > limits.LAST_ROW:
                raise limits.too_far()
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "c":
            self._keep(self.take())
        elif tag == "f":
            self.formula, self.listening = self.take(), False
        else:
            super().end(tag)

    def _keep(self, text: str) -> None:
        if text and self.kind == "s":
            text = self.shared[int(text)]
        link = FORMULA.match(self.formula) if self.formula else None
        if self.formula and (not text or self.kind == "e"):
            # Never calculated, or a name such as "=GemQueen=" that was taken for a formula.
            label = LABEL.search(self.formula[:1000]) if link else None
            text = label[1] if label else "" if self.kind == "str" else f"={self.formula}"
        if not (text or link):
            return
        # One shared string can fill every cell, which is a zip bomb by other means.
        self.length += len(text)
        if self.length > 2 * limits.MAX_BYTES:
            raise limits.too_large()
        row = self.rows.get(self.number) or self._new_row()
        row.cells[self.column] = text
        if link and (address := address_in(link[1])):
            row.links[self.column] = address

    def _new_row(self) -> Row:
        if not 0 < self.number <= limits.LAST_ROW:
            raise limits.too_far()
        if len(self.rows) >= limits.MAX_ROWS + limits.MAX_PREAMBLE:
            raise limits.too_many_rows()
        return self.rows.setdefault(self.number, Row(self.number, {}, {}))

    def _link(self, attributes: Attributes) -> None:
        _, target = self.related.get(relation_id(attributes), ("", ""))
        address = address_in(target) if target[:7].lower() == "mailto:" else None
        corners = attributes.get("ref", "").split(":")
        (top, column), (bottom, _) = _place(corners[0]), _place(corners[-1])
        self.linked += max(bottom - top, 0)
        if self.linked > limits.LAST_ROW:
            raise limits.too_far()
        for number in range(top, bottom + 1):
            row = self.rows.get(number)
            # A link outlives its text, and a cell that looks empty invites nobody.
            if address and row and column in row.cells:
                row.links[column] = address


def _place(reference: str) -> tuple[int, int]:
    letters = reference.rstrip(DIGITS)
    return int(reference[len(letters) :] or 0), _column(letters[:5])


@lru_cache(maxsize=256)
def _column(letters: str) -> int:
    number = 0
    for letter in letters.replace("$", "").upper():
        number = number * 26 + ord(letter) - ord("A") + 1
        if not 0 < number <= limits.MAX_COLUMNS:
            raise limits.too_wide()
    return number - 1

"""Parse one cell of a results sheet as an outcome, a place or a score."""

import re

from splendor_site.core.i18n import gettext as _
from splendor_site.core.lists.cleaning import quote, rank_in
from splendor_site.core.text import fold
from tournaments.importing.results.values import BadRow

DRAWN, LOST, GAVE_UP = 0, 5, 6  # Pseudo-places, used alongside the real places 1 to 4.
HALF = r"(?:1[/\u2044]2|0[.,]5)"
OUTCOMES = {
    DRAWN: rf"d|t|draw|drawn|drew|tied?|shared|unentschieden|remis|nul|egalite|empate|{HALF}"
    rf"(?:\W+{HALF})?",
    1: r"w|win|won|winner|x|y|yes|ja|oui|si|true|✓|✔|sieg|gewonnen|victoire"
    r"|beat|def(?:eated|\.)?|success(?:ful)?",
    LOST: r"l|loss|lost|lose|loser|n|no|nein|non|false|0|niederlage|verloren|defaite"
    r"|lost to|failed|unsuccessful",
    GAVE_UP: r"dnf|ff|forfeit(?:ed)?|resigned|left|timeout|timed out",
}
OUTCOME = re.compile("|".join(f"(?P<_{place}>{words})" for place, words in OUTCOMES.items()))
NUMBER = re.compile(r"(\d{1,3})(?:[.,]0+)?(?: ?(?:pts?|points?|vp|cards?)\.?)?", re.IGNORECASE)
FIGURES = re.compile(r"[0-9]{1,3}(?: ?(?:[-\u2013\u2014:/,]|to) ?[0-9]{1,3}){1,9}")
EMPTY = re.compile(r"[-\u2013\u2014?./ ]{0,9}|#?n/a|none|null|nobody|bye", re.IGNORECASE)
LINK = re.compile(r"https?://[^\s<>\"]{3,490}")
SUMMARY = re.compile(r"(?i)\W*(?:totals?|sum|summe|gesamt|average|avg|mean|best|wins)\b")
VOID = r"\b(?:void|cancell?ed|abandoned|incomplete|unfinished|not (?:played|finished)|annulled)"
SPLENDOR = re.compile("splendou?r|宝石の煌き|璀璨宝石|璀璨寶石|스플렌더", re.IGNORECASE)


def is_empty(cell: str) -> bool:
    return bool(EMPTY.fullmatch(cell))


def outcome_in(cell: str) -> int | None:
    """The place that a word such as "won" or "draw" stands for."""
    found = OUTCOME.fullmatch(fold(cell[:40])) if cell else None
    return int(found.lastgroup[1:]) if found and found.lastgroup else None


def is_draw_word(cell: str) -> bool:
    """Return whether the cell says "draw". One or two letters do not count: they may be a name."""
    return len(cell) > 2 and outcome_in(cell) == DRAWN


def is_ticked(cell: str) -> bool:
    return cell == "1" or outcome_in(cell) in {1, DRAWN}


def figures_in(cell: str) -> list[int]:
    """Return the numbers of a cell such as "15-11", or [] for any other cell."""
    is_figures = FIGURES.fullmatch(cell) and outcome_in(cell) is None
    return [*map(int, re.findall("[0-9]+", cell))] if is_figures else []


def places_in(cell: str) -> list[int]:
    """Return the places of a cell such as "2, 1, 3". Commas are needed, since "2-1" is a score."""
    figures = figures_in(cell) if "," in cell else []
    return figures if max(figures, default=0) <= LOST - 1 else []


def place_in(cell: str) -> int | None:
    if is_empty(cell):
        return None
    if (place := outcome_in(cell)) is not None:
        return place or 1
    if (rank := rank_in(cell)) not in {1, 2, 3, 4}:
        raise BadRow(_("%s is not a place from 1 to 4.") % quote(cell))
    return int(rank or 0)


def number_in(cell: str, fault: str) -> int | None:
    if number := NUMBER.fullmatch(cell):
        return int(number[1])
    if is_empty(cell) or outcome_in(cell) == GAVE_UP:
        return None
    raise BadRow(fault % quote(cell))

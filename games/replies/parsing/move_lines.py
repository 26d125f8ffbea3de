"""Classify a single line as a move, part of a move, a mistyped move or chat."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from games.replies.parsing import courtesy
from games.rules import UnreadableMove, read_move, write_move
from games.rules.reading import ACTIONS, KEYWORDS, LONGEST_MOVE
from games.rules.words import COLOUR_NAMES, COUNTS, FILLERS, LETTERS
from splendor_site.mail.parsing.text import casefold_nfkd

CLAUSES = frozenset(KEYWORDS) - frozenset(ACTIONS)
SMALL_WORDS = frozenset(COUNTS) | FILLERS | {"the", "of"}
VOCABULARY = frozenset(COLOUR_NAMES) | frozenset(COUNTS) | FILLERS | CLAUSES | {"deck", "nothing"}
VOCABULARY |= frozenset(LETTERS)
NUMBER = re.compile("n?[0-9]{1,3}")
# Common words that are one typo away from a colour, and are not treated as typos.
ORDINARY = {"back", "read", "while", "write", "good", "hold", "told", "old", "sold", "cold", "bed"}


def words_in(line: str) -> list[str]:
    return re.findall(r"n[0-9]+|[0-9]+|[^\W\d_]+", casefold_nfkd(line[: 2 * LONGEST_MOVE]))


def bare(line: str) -> str:
    return line.rstrip(" .!\u3002\uff01")


@lru_cache(maxsize=256)
def move_in(line: str) -> str | None:
    try:
        return write_move(read_move(courtesy.undressed(line)))
    except UnreadableMove:
        return None


def is_piece(line: str) -> bool:
    """Whether the line could be the rest of a move."""
    words = words_in(line)
    return bool(words) and all(word in VOCABULARY or NUMBER.fullmatch(word) for word in words)


def is_attempt(line: str) -> bool:
    words = words_in(courtesy.undressed(line))
    if len(words) == 1:
        return words[0] in ("take", "buy", "reserve")
    return opens_move(words)


def may_add_to(move: str, line: str) -> bool:
    """Whether the line starts like more of the move, though it cannot be read as such."""
    words = [word for word in words_in(line) if word not in SMALL_WORDS]
    if not words:
        return False
    if words[0] in CLAUSES:
        return line[0].islower() or any(map(is_colour, words[1:4]))
    return is_colour(words[0]) and (line[0].islower() or not is_full(move))


def opens_move(words: list[str]) -> bool:
    verb = next(near(words[0], KEYWORDS), None) if words else None
    if verb is None or len(words) < 2:
        return False
    objects = [word for word in words[1:] if word not in SMALL_WORDS]
    if not objects:
        return words[0] in KEYWORDS and any(word.isdigit() for word in words)
    first = objects[0]
    if verb == "pass":
        return first in CLAUSES
    return bool(
        is_colour(first)
        or (verb == "take" and first in LETTERS)
        or re.fullmatch("n[0-9]+|[0-9]{3,4}", first)
        or (verb == "reserve" and any(near(first, ("deck", "level", "tier"))))
        or (words[0] == "take" and len(objects) <= 4 and any(map(is_colour, objects)))
        or (words[0] == "take" and objects == ["nothing"])
        or (words[0] in ("buy", "reserve") and len(words) <= 4 and words[-1].isdigit())
    )


def is_colour(word: str) -> bool:
    return word not in ORDINARY and any(near(word, COLOUR_NAMES))


def near(word: str, known: Collection[str]) -> Iterator[str]:
    """Yield the known words that are at most one typo away, the word itself first."""
    if word in known:
        yield word
    if 3 <= len(word) <= 10:
        yield from (other for other in known if _is_one_typo(word, other))


def _is_one_typo(typed: str, meant: str) -> bool:
    if abs(len(typed) - len(meant)) > 1 or (typed[0] not in meant[:2] and typed[-1] != meant[-1]):
        return False
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])


def opens_clause(line: str) -> bool:
    return (
        next((word for word in words_in(courtesy.undressed(line)) if word != "and"), "") in CLAUSES
    )


def is_full(line: str) -> bool:
    """Whether only a new clause could add to this move."""
    match (move_in(line) or "").split():
        case ["take", first, second]:
            return first == second
        case ["take", _, _, _] | ["buy" | "reserve", _] | ["reserve", "deck", _] | ["pass"]:
            return True
        case _:
            return False

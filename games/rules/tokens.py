"""Colours, and piles of tokens as counts by colour."""

import operator
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from splendor_site.core.i18n import gettext as _


class Colour(IntEnum):
    WHITE = 0
    BLUE = 1
    GREEN = 2
    RED = 3
    BLACK = 4
    GOLD = 5

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def gem(self) -> str:
        return ("diamond", "sapphire", "emerald", "ruby", "onyx", "gold")[self]


COLOURS = tuple(Colour)
GEMS = COLOURS[:5]
GOLD = Colour.GOLD

# Counts indexed by Colour. Costs, demands and bonuses have no gold, so they are five long.
Tokens = tuple[int, ...]

NO_TOKENS: Tokens = (0,) * len(COLOURS)
NO_BONUSES: Tokens = (0,) * len(GEMS)


def tokens_of(colours: Iterable[Colour]) -> Tokens:
    counts = list(NO_TOKENS)
    for colour in colours:
        counts[colour] += 1
    return tuple(counts)


def colours_of(tokens: Tokens) -> list[Colour]:
    """One colour for each token, in colour order."""
    return [colour for colour in COLOURS[: len(tokens)] for _ in range(tokens[colour])]


def by_colour(tokens: Tokens) -> dict[str, int]:
    return {colour.word: count for colour, count in zip(COLOURS, tokens, strict=False)}


def name_of(colour: Colour) -> str:
    """Return the colour's translated name. `Colour.word` is the English name used in moves."""
    return (_("white"), _("blue"), _("green"), _("red"), _("black"), _("gold"))[colour]


def describe_tokens(tokens: Tokens) -> str:
    pairs = zip(COLOURS, tokens, strict=False)
    piles = [f"{count} {name_of(colour)}" for colour, count in pairs if count]
    return in_words(piles) or _("nothing")


def in_words(items: Sequence[str], conjunction: str = "") -> str:
    """A list as it is spoken: "white, blue and green"."""
    if len(items) < 2:
        return "".join(items)
    return " ".join([", ".join(items[:-1]), conjunction or _("and"), items[-1]])


def plus(tokens: Tokens, more: Tokens) -> Tokens:
    return tuple(map(operator.add, tokens, more))


def minus(tokens: Tokens, fewer: Tokens) -> Tokens:
    return tuple(map(operator.sub, tokens, fewer))


def covers(have: Tokens, need: Tokens) -> bool:
    return all(map(operator.ge, have, need))


def lacking(have: Tokens, need: Tokens) -> Tokens:
    """What `have` is short of, colour by colour."""
    return tuple([max(0, short) for short in map(operator.sub, need, have)])


@lru_cache(maxsize=1 << 14)
def handfuls(tokens: Tokens, size: int) -> tuple[Tokens, ...]:
    """Every way to pick `size` of these tokens, earlier colours first."""
    if size == 0:
        return ((0,) * len(tokens),)
    if not tokens:
        return ()
    return tuple(
        (count, *rest)
        for count in range(min(tokens[0], size), -1, -1)
        for rest in handfuls(tokens[1:], size - count)
    )

"""Guess which move an unclear line means. A guess is never played without confirmation."""

import re

from games.replies.parsing import courtesy, move_lines
from games.rules import UnreadableMove, read_move, write_move
from games.rules.reading import ACTIONS, KEYWORDS
from games.rules.words import CARD_NAMES, COLOUR_NAMES, COUNTS, LETTERS

VERBS = {
    **dict.fromkeys(("took", "takes", "get", "draw", "pick", "want", "have"), "take"),
    **dict.fromkeys(("bought", "buys", "build"), "buy"),
    **dict.fromkeys(("reserved", "reserves", "res", "hold", "keep", "book"), "reserve"),
    "level": "deck",
    "tier": "deck",
    "drop": "return",
}
HUES = {"brown": "black", "yellow": "gold", "clear": "white"}
CIRCLES = {"\u26aa": "white", "\U0001f535": "blue", "\U0001f7e2": "green"}
CIRCLES |= {"\U0001f534": "red", "\u26ab": "black"}
MEANT = re.compile(r"\b(?:i meant?|make (?:that|it)|instead)\b")
DENIAL = re.compile(r"\b(?:not|never|cannot|dont|wont|cant)\b|n't\b")


def guesses(line: str) -> list[str]:
    """Return the moves that the line may mean, the likeliest first."""
    text = courtesy.undressed(line.translate({ord(c): f" {hue} " for c, hue in CIRCLES.items()}))
    words = [] if DENIAL.search(text) else [*filter(None, map(_meant, move_lines.words_in(text)))]
    verbs = [at for at, word in enumerate(words) if word in ACTIONS]
    if len(verbs) > 1 and verbs[1] > verbs[0] + 1:
        return []
    verb, rest = (words[verbs[-1]], words[verbs[-1] + 1 :]) if verbs else ("", words)
    cards = [word for word in rest if word in CARD_NAMES]
    if len(cards) == 1:  # Colours before a clause describe the card, or the gold that it brings.
        clause = next((at for at, word in enumerate(rest) if word in KEYWORDS), len(rest))
        options = [verb] if verb in {"buy", "reserve"} else ["buy", "reserve"]
        return _readable([[option, *cards, *rest[clause:]] for option in options])
    if "deck" in rest:
        return _readable([["reserve", "deck", *(word for word in rest if word in {"1", "2", "3"})]])
    if rest[:1] in (["3"], ["three"]) and len(rest) == 4:  # As in "take 3 red blue green".
        rest = rest[1:]
    return _readable([["take", *rest]])


def amended(move: str, correction: str) -> str | None:
    """Apply a correction such as "I meant 205" to the move, or return None.

    It can replace the card, or the colour of a take of two.
    """
    verb, *objects = move.split()
    words = move_lines.words_in(correction)
    named = {word for word in words if word in COLOUR_NAMES or word in CARD_NAMES} - set(objects)
    is_correction = MEANT.search(" ".join(words))
    if not is_correction or len(named) != 1 or len(set(objects)) != 1 or set(words) & {*ACTIONS}:
        return None
    return next(iter(_readable([[verb, *[*named] * len(objects)]])), None)


def _meant(word: str) -> str:
    if word in COUNTS or word in CARD_NAMES or move_lines.NUMBER.fullmatch(word):
        return "" if word in {"a", "an"} else word
    if word in LETTERS or (len(word) == len(set(word) & set(LETTERS)) == 3 and "y" not in word):
        return word
    known = (*KEYWORDS, *COLOUR_NAMES, "deck")
    slips = iter(()) if word in move_lines.ORDINARY else move_lines.near(word, known)
    return VERBS.get(word) or HUES.get(word) or next(slips, "")


def _readable(candidates: list[list[str]]) -> list[str]:
    found = []
    for words in candidates:
        try:
            found.append(write_move(read_move(" ".join(words))))
        except UnreadableMove:
            continue
    return found

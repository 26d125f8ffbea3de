"""Parsing a plan from the text that a player types."""

import re
from collections.abc import Sequence

from games import rules
from games.plans.values import MOST_CHOICES, MOST_STEPS, NEAR_THE_END, Choice, Plan, SaveFor
from games.rules.words import read_card, words_of
from splendor_site.core.errors import Invalid
from splendor_site.core.i18n import gettext as _

LONGEST = 1000

WITHIN_A_MOVE = re.compile(r"\bthen (?=return|discard|pay)")
THEN = re.compile(r"\b(?:and )?(?:then|after that)\b|->|\u2192")
ELSE = re.compile(r"\b(?:or )?(?:else|otherwise)\b|\bor\b|[;\n]|,(?= ?(?:buy|take|reserve|save)\b)")
IF_POSSIBLE = re.compile(
    r"\bif (?:(?:it is |it.s )?(?:still )?(?:there|available|possible|legal)|i can)\b"
)
UNLESS_NEAR = re.compile(r"\bunless (?:someone|somebody|anyone) (?:nears|is near) (?:15|the end)\b")
SAVE = re.compile(r"\s*save(?: up)?(?: for)?\b", re.IGNORECASE)


def read(text: str) -> Plan:
    """Parse a plan. Raises `Invalid` or `rules.UnreadableMove`.

    For example: "buy 204 if it is still there, else take white blue red, then save for 136".
    """
    if len(text) > LONGEST:
        raise Invalid(_("A plan has at most 1000 characters."))
    text, careful = UNLESS_NEAR.subn("", re.sub(r"[^\S\n]+", " ", text.lower()))
    steps = [
        [choice for part in ELSE.split(step) if (choice := IF_POSSIBLE.sub("", part).strip(" ,.:"))]
        for step in THEN.split(WITHIN_A_MOVE.sub("", text))
    ]
    return of_choices(steps, NEAR_THE_END if careful else None)


def of_choices(steps: Sequence[Sequence[str]], stop_at: int | None = None) -> Plan:
    """Parse a plan that is already split into steps and choices. Raises as `read` does."""
    if len(steps) > MOST_STEPS:
        raise Invalid(_("A plan has at most eight steps."))
    if not all(0 < len(step) <= MOST_CHOICES for step in steps):
        raise Invalid(_("Each step of a plan has one to eight choices."))
    return Plan(tuple(tuple(map(_choice, step)) for step in steps), stop_at)


def saves(text: str) -> bool:
    """Return whether the text starts with "save" or "save for"."""
    return bool(SAVE.match(text))


def _choice(text: str) -> Choice:
    if verb := SAVE.match(text):
        return SaveFor(read_card(words_of(text[verb.end() :][:LONGEST])))
    return rules.read_move(text)

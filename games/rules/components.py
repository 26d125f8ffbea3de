"""The 90 cards and 10 nobles."""

import csv
from importlib.resources import files
from typing import NamedTuple

from games.rules.tokens import GEMS, Colour, Tokens


class Card(NamedTuple):
    id: int
    level: int
    bonus: Colour
    points: int
    cost: Tokens


class Noble(NamedTuple):
    id: str
    points: int
    demands: Tokens


def _rows(name: str) -> list[dict[str, str]]:
    text = files("games.rules").joinpath(name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def _gems(row: dict[str, str]) -> Tokens:
    return tuple(int(row[colour.word]) for colour in GEMS)


def _card(row: dict[str, str]) -> Card:
    bonus = Colour[row["bonus"].upper()]
    return Card(int(row["id"]), int(row["level"]), bonus, int(row["points"]), _gems(row))


def _noble(row: dict[str, str]) -> Noble:
    return Noble(row["id"], int(row["points"]), _gems(row))


CARDS: dict[int, Card] = {card.id: card for card in map(_card, _rows("cards.csv"))}
NOBLES: dict[str, Noble] = {noble.id: noble for noble in map(_noble, _rows("nobles.csv"))}

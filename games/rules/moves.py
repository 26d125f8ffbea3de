"""A move is one action, and the choices that follow from it."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules.components import Card, Noble
from games.rules.tokens import NO_TOKENS, Tokens


# Dataclasses, since as named tuples Reserve(card) would equal Buy(card).
@dataclass(frozen=True, slots=True)
class Take:
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Reserve:
    card: Card


@dataclass(frozen=True, slots=True)
class ReserveDeck:
    level: int


@dataclass(frozen=True, slots=True)
class Buy:
    card: Card


@dataclass(frozen=True, slots=True)
class Pass:
    pass


Action = Take | Reserve | ReserveDeck | Buy | Pass


class Move(NamedTuple):
    action: Action
    pay: Tokens | None = None  # None is the default payment.
    returns: Tokens = NO_TOKENS
    noble: Noble | None = None  # Needed only where there is a choice.

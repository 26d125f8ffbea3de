"""The `Tabletop` protocol, which is the part of a position that is needed to validate a move."""

from typing import Protocol

from games.rules.components import Card, Noble
from games.rules.errors import IllegalMove
from games.rules.hand import Hand
from games.rules.tokens import Tokens
from splendor_site.core.i18n import gettext as _

# A row for each level; None is a gap that its deck could not fill.
Market = tuple[tuple[Card | None, ...], ...]


class Tabletop(Protocol):
    """A position, or the view of the seat on turn.

    It exposes no decks, so an error message cannot leak a hidden card.
    """

    @property
    def to_move(self) -> int | None: ...
    @property
    def bank(self) -> Tokens: ...
    @property
    def market(self) -> Market: ...
    @property
    def nobles(self) -> tuple[Noble, ...]: ...
    @property
    def hands(self) -> tuple[Hand, ...]: ...
    @property
    def deck_sizes(self) -> tuple[int, ...]: ...


def seat_on_turn(table: Tabletop) -> int:
    if table.to_move is None:
        raise IllegalMove("game_over", _("The game is over."))
    return table.to_move


def hand_on_turn(table: Tabletop) -> Hand:
    return table.hands[seat_on_turn(table)]


def face_up(table: Tabletop) -> list[Card]:
    return [card for row in table.market for card in row if card]


def on_offer(table: Tabletop) -> list[Card]:
    """The cards that the seat on turn may buy if it can pay."""
    return face_up(table) + [held.card for held in hand_on_turn(table).reserved if held.card]

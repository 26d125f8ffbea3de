"""The effects of a move: the tokens gained, paid and returned, and the noble that visits."""

from typing import Any, NamedTuple

from games.rules.components import NOBLES, Noble
from games.rules.moves import Action, Buy, Move, Reserve, ReserveDeck, Take
from games.rules.prices import default_payment
from games.rules.tabletop import Tabletop, hand_on_turn
from games.rules.tokens import GOLD, NO_TOKENS, Tokens, covers, minus, plus, tokens_of

ONE_GOLD = tokens_of([GOLD])
FEWEST_DEMANDS = min(sum(noble.demands) for noble in NOBLES.values())


class Effects(NamedTuple):
    """The public facts of a move that its notation leaves unsaid."""

    gained: Tokens
    paid: Tokens
    returned: Tokens
    noble: Noble | None

    def to_json(self) -> dict[str, Any]:
        return {
            "gained": list(self.gained),
            "paid": list(self.paid),
            "returned": list(self.returned),
            "noble": self.noble.id if self.noble else None,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Effects":
        noble = NOBLES[data["noble"]] if data["noble"] else None
        return Effects(tuple(data["gained"]), tuple(data["paid"]), tuple(data["returned"]), noble)


def effects(table: Tabletop, move: Move) -> Effects:
    """The effects of a move that is known to be legal."""
    return Effects(
        gained=tokens_gained(table, move.action),
        paid=_paid(table, move.action, move.pay),
        returned=move.returns,
        noble=move.noble or next(iter(nobles_due(table, move.action)), None),
    )


def held_after(table: Tabletop, action: Action, pay: Tokens | None = None) -> Tokens:
    """The player's tokens after the action, before any are returned."""
    held = hand_on_turn(table).tokens
    if isinstance(action, Buy):
        return minus(held, _paid(table, action, pay))
    return plus(held, tokens_gained(table, action))


def nobles_due(table: Tabletop, action: Action) -> list[Noble]:
    """The nobles whose demands are met after the action. One of them will visit."""
    hand = hand_on_turn(table)
    bonuses = hand.bonuses_with(action.card) if isinstance(action, Buy) else hand.bonuses
    if sum(bonuses) < FEWEST_DEMANDS:
        return []
    return [noble for noble in table.nobles if covers(bonuses, noble.demands)]


def tokens_gained(table: Tabletop, action: Action) -> Tokens:
    if isinstance(action, Take):
        return action.tokens
    if isinstance(action, (Reserve, ReserveDeck)) and table.bank[GOLD]:
        return ONE_GOLD
    return NO_TOKENS


def _paid(table: Tabletop, action: Action, pay: Tokens | None) -> Tokens:
    if not isinstance(action, Buy):
        return NO_TOKENS
    return default_payment(hand_on_turn(table), action.card) if pay is None else pay

"""What a viewer may see of a position."""

from dataclasses import dataclass

from games.rules.components import Noble
from games.rules.hand import Hand
from games.rules.outcome import Outcome
from games.rules.position import Position
from games.rules.tabletop import Market
from games.rules.tokens import Tokens


@dataclass(frozen=True, slots=True)
class View:
    you: int | None
    turn: int
    round: int
    to_move: int | None
    bank: Tokens
    market: Market
    nobles: tuple[Noble, ...]
    hands: tuple[Hand, ...]
    deck_sizes: tuple[int, ...]
    last_round: bool
    outcome: Outcome | None


def view(position: Position, seat: int | None) -> View:
    """The position as `seat` sees it, or with None as a spectator does."""
    outcome = position.outcome
    return View(
        you=seat,
        turn=position.turn,
        round=position.round,
        to_move=position.to_move,
        bank=position.bank,
        market=position.market,
        nobles=position.nobles,
        hands=tuple(
            hand if outcome or owner == seat else _without_secret_cards(hand)
            for owner, hand in enumerate(position.hands)
        ),
        deck_sizes=position.deck_sizes,
        last_round=position.last_round,
        outcome=outcome,
    )


def _without_secret_cards(hand: Hand) -> Hand:
    reserved = tuple(held._replace(card=None) if held.secret else held for held in hand.reserved)
    return hand._replace(reserved=reserved)

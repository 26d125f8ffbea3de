"""What a card costs a player, and the ways to pay."""

from games.rules.components import Card, Noble
from games.rules.hand import Hand
from games.rules.tokens import GOLD, Tokens, handfuls, lacking, minus


def price(hand: Hand, card: Card) -> Tokens:
    """The cost after bonuses."""
    return lacking(hand.bonuses, card.cost)


def shortfall(hand: Hand, card: Card) -> Tokens:
    """The part of the price that coloured tokens do not cover, and gold must."""
    return lacking(hand.tokens, price(hand, card))


def can_afford(hand: Hand, card: Card) -> bool:
    return sum(shortfall(hand, card)) <= hand.tokens[GOLD]


def default_payment(hand: Hand, card: Card) -> Tokens:
    """Colours first, and gold for the rest."""
    short = shortfall(hand, card)
    return (*minus(price(hand, card), short), sum(short))


def payments(hand: Hand, card: Card) -> list[Tokens]:
    """The default payment, then each way to keep colours by spending more gold."""
    default = default_payment(hand, card)
    colours, gold = default[:GOLD], default[GOLD]
    return [
        (*minus(colours, kept), gold + extra)
        for extra in range(hand.tokens[GOLD] - gold + 1)
        for kept in handfuls(colours, extra)
    ]


def noble_distance(hand: Hand, noble: Noble) -> Tokens:
    """The bonuses still needed before this noble will visit."""
    return lacking(hand.bonuses, noble.demands)

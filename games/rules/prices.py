"""What a card costs a player, and the ways to pay."""

from games.rules.components import Card, Noble
from games.rules.hand import Hand
from games.rules.tokens import GEMS, GOLD, Tokens, handfuls, lacking, minus


def price(hand: Hand, card: Card) -> Tokens:
    """The cost after bonuses."""
    return lacking(hand.bonuses, card.cost)


def shortfall(hand: Hand, card: Card) -> Tokens:
    """The part of the price that coloured tokens do not cover, and gold must."""
    return lacking(hand.tokens, price(hand, card))


def can_afford(hand: Hand, card: Card) -> bool:
    # This runs for every card on every turn, so it avoids building the `shortfall` tuple.
    cost, bonuses, tokens = card.cost, hand.bonuses, hand.tokens
    gold = tokens[GOLD]
    for colour in GEMS:
        short = cost[colour] - bonuses[colour] - tokens[colour]
        if short > 0:
            gold -= short
            if gold < 0:
                return False
    return True


def default_payment(hand: Hand, card: Card) -> Tokens:
    """Return the payment that spends coloured tokens first, and gold for the rest."""
    due = price(hand, card)
    short = lacking(hand.tokens, due)
    return (*minus(due, short), sum(short))


def payments(hand: Hand, card: Card) -> list[Tokens]:
    """Every way to pay, the default first."""
    return (
        [default_payment(hand, card), *other_payments(hand, card)] if can_afford(hand, card) else []
    )


def other_payments(hand: Hand, card: Card) -> list[Tokens]:
    """Each way to keep colours by spending more gold than the default does."""
    if not hand.tokens[GOLD]:
        return []
    default = default_payment(hand, card)
    colours, gold = default[:GOLD], default[GOLD]
    return [
        (*minus(colours, kept), gold + extra)
        for extra in range(1, hand.tokens[GOLD] - gold + 1)
        for kept in handfuls(colours, extra)
    ]


def noble_distance(hand: Hand, noble: Noble) -> Tokens:
    """The bonuses still needed before this noble will visit."""
    return lacking(hand.bonuses, noble.demands)

"""The easy bot, which picks one card and saves up for it. It also moves after a timeout."""

from games.rules import (
    GEMS,
    TOKEN_LIMIT,
    Buy,
    Card,
    Colour,
    Hand,
    Move,
    Reserve,
    Take,
    View,
    effects,
    held_after,
    legal_moves,
    noble_distance,
    on_offer,
    price,
    shortfall,
)
from games.rules.tabletop import hand_on_turn
from games.rules.tokens import minus

POINT_WORTH = 1.0  # The value of one prestige, where a card's bonus is worth 1.
NOBLE_WORTH = 1.5
OUT_OF_REACH = 10  # The turns added for a card that cannot be saved for at present.


def easy(view: View) -> Move:
    """Buy prestige; else buy or save for the best card; else buy anything; else get gold."""
    moves = [move for move in legal_moves(view) if move.pay is None]
    wishes = wishes_of(view)
    purchases = [move for card in wishes for move in moves if move.action == Buy(card)]
    if purchases:
        richest = max(purchases, key=lambda move: _prestige(view, move))
        if _prestige(view, richest):
            return richest
        if purchases[0].action == Buy(wishes[0]):
            return purchases[0]
    return _save_up(view, wishes, moves, purchases)


def wishes_of(view: View) -> list[Card]:
    """Return the cards on offer, the most attractive first."""
    hand = hand_on_turn(view)
    return sorted(on_offer(view), key=lambda card: -_appeal(view, hand, card))


def _save_up(view: View, wishes: list[Card], moves: list[Move], purchases: list[Move]) -> Move:
    hand = hand_on_turn(view)
    takes = [move for move in moves if isinstance(move.action, Take)]
    if takes:
        best = min(takes, key=lambda move: _gaps_after(view, move, wishes))
        nearer = _gaps_after(view, best, wishes) < [_gap(hand, card) for card in wishes]
        if nearer and not (purchases and any(best.returns)):
            return best
    # Taking and returning the same tokens for ever would stall the game.
    reserves = [move for card in wishes[:1] for move in moves if move.action == Reserve(card)]
    fallback = purchases[:1] or reserves or moves
    return min(fallback, key=lambda move: _gaps_after(view, move, wishes))


def _appeal(view: View, hand: Hand, card: Card) -> float:
    """Return a card's value divided by an estimate of the turns needed to buy it."""
    distances = [noble_distance(hand, noble) for noble in view.nobles]
    courting = sum(1 / sum(distance) for distance in distances if distance[card.bonus])
    worth = 1 + POINT_WORTH * card.points + NOBLE_WORTH * courting
    return worth / (1 + _turns_to_save(view, hand, card) + sum(price(hand, card)) / 3)


def _turns_to_save(view: View, hand: Hand, card: Card) -> float:
    short, gold = shortfall(hand, card), hand.tokens[Colour.GOLD]
    not_in_bank = sum(max(short[colour] - view.bank[colour], 0) for colour in GEMS)
    if not_in_bank > gold or sum(price(hand, card)) > TOKEN_LIMIT:
        return OUT_OF_REACH + _gap(hand, card)
    return max(max(short) - gold, _gap(hand, card) / 3)


def _gap(hand: Hand, card: Card) -> int:
    """Return how many more tokens the hand needs to buy the card."""
    return max(sum(shortfall(hand, card)) - hand.tokens[Colour.GOLD], 0)


def _gaps_after(view: View, move: Move, wishes: list[Card]) -> list[int]:
    tokens = minus(held_after(view, move.action), move.returns)
    hand = hand_on_turn(view)._replace(tokens=tokens)
    return [_gap(hand, card) for card in wishes]


def _prestige(view: View, move: Move) -> int:
    noble = effects(view, move).noble
    bought = move.action.card.points if isinstance(move.action, Buy) else 0
    return bought + (noble.points if noble else 0)

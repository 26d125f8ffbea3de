"""The strong bot, which searches the purchases that each move allows, sampling unseen cards."""

import random
from collections import defaultdict

from games import rules
from games.bots.easy_player import easy
from games.bots.purchase_search import Shop, Trip, after_a_turn, bought
from games.rules import Buy, Card, Hand, Move, Reserve, View
from games.rules.tabletop import face_up, hand_on_turn
from games.rules.tokens import minus, plus

NODES = 9_000
FINALISTS = 6
# The chance of getting a card that a rival can afford, and one that is only a guessed refill.
CONTESTED, UNSEEN = 0.7, 0.6
CLUTTER = 0.4  # The penalty for reserving, multiplied by the reserved cards then held.
BLOCKING = 6
LONG_GAME = 45  # Rounds. From here on `easy` plays, which always makes progress.


def strong(view: View, seed: int, nodes: int = NODES) -> Move:
    """Return a move. The same view, seed and node budget always give the same move."""
    if view.round > LONG_GAME:
        return easy(view)
    rng, totals = random.Random(seed), defaultdict[Move, float](float)
    moves = [move for move in rules.legal_moves(view) if move.pay is None]
    extras = {move: _tactical_value(view, move) for move in moves}
    while len(moves) > 1 and nodes > 0:
        refills = _sample(view, rng)
        for move in moves:
            promise, weighed = _shop(view, move, refills).best(_trip(view, move, refills))
            totals[move] += promise + extras[move]
            nodes -= weighed + 50
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[:FINALISTS]
    return moves[0]


def _sample(view: View, rng: random.Random) -> dict[Card, Card]:
    """Return a random unseen card to replace each face-up card, as far as the decks last."""
    seen = {card for hand in view.hands for card in hand.cards} | set(face_up(view))
    seen |= {held.card for hand in view.hands for held in hand.reserved if held.card}
    refills: dict[Card, Card] = {}
    for level, row, left in zip(rules.LEVELS, view.market, view.deck_sizes, strict=True):
        unseen = [card for card in rules.CARDS.values() if card.level == level and card not in seen]
        refills |= zip(filter(None, row), rng.sample(unseen, min(left, len(row))), strict=False)
    return refills


def _trip(view: View, move: Move, refills: dict[Card, Card]) -> Trip:
    hand, (gained, paid, returned, _noble) = hand_on_turn(view), rules.effects(view, move)
    tokens = minus(plus(hand.tokens, gained), plus(paid, returned))
    cards = tuple(rules.on_offer(view))
    trip = Trip(0, 0, 1, tokens, hand.bonuses, hand.points, cards, view.nobles)
    if isinstance(move.action, Buy):
        return bought(trip, move.action.card, tokens, refills.get(move.action.card))
    return after_a_turn(trip)


def _shop(view: View, move: Move, refills: dict[Card, Card]) -> Shop:
    risks = dict.fromkeys(refills.values(), UNSEEN)
    for card in face_up(view):
        if move.action != Reserve(card) and any(rules.can_afford(r, card) for r in _rivals(view)):
            risks[card] = CONTESTED
    return Shop(plus(view.bank, hand_on_turn(view).tokens), refills, risks)


def _tactical_value(view: View, move: Move) -> float:
    """Return the value of a move that the search over purchases does not see.

    That is prestige in the last round, taking a rival's winning card, and the cost of reserving.
    """
    action, hand, worth = move.action, hand_on_turn(view), 0.0
    if isinstance(action, Buy) and view.last_round:
        noble = rules.effects(view, move).noble
        worth += 10 * (action.card.points + (noble.points if noble else 0))
    if isinstance(action, Buy | Reserve) and action.card in face_up(view):
        blocks = any(_wins_with(view, rival, action.card) for rival in _rivals(view))
        worth += BLOCKING if blocks else 0
    if isinstance(action, Reserve | rules.ReserveDeck):
        worth -= CLUTTER * (1 + len(hand.reserved))
    return worth


def _wins_with(view: View, rival: Hand, card: Card) -> bool:
    richer = rival.with_card(card)
    due = [noble.points for noble in view.nobles if not any(rules.noble_distance(richer, noble))]
    reaches = richer.points + max(due, default=0) >= rules.WINNING_POINTS
    return reaches and rules.can_afford(rival, card)


def _rivals(view: View) -> list[Hand]:
    return [hand for seat, hand in enumerate(view.hands) if seat != view.to_move and not hand.left]

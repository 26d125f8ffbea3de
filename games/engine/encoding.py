"""The engine's encoding of a position as a byte array (a state), and of a move as an integer.

A state holds only what one seat can see. A card that it cannot see is FACE_DOWN plus its level.
"""

import numpy as np

from games import rules
from games.engine.jit import Bytes
from games.rules import Buy, Card, Move, Reserve, ReserveDeck, Take, View
from games.rules.limits import ROW_LENGTH
from games.rules.tabletop import hand_on_turn

CARDS = tuple(sorted(rules.CARDS.values()))
NOBLES = tuple(rules.NOBLES.values())
NUMBER = {card: number for number, card in enumerate(CARDS)}

# These arrays are indexed by a card's NUMBER. Levels count from 0 here.
COST = np.array([card.cost for card in CARDS], np.int8)
BONUS = np.array([card.bonus for card in CARDS], np.int8)
WORTH = np.array([card.points for card in CARDS], np.int8)
LEVEL = np.array([card.level - 1 for card in CARDS], np.int8)
FIRST_OF_LEVEL = np.searchsorted(LEVEL, range(4))
DEMANDS = np.array([noble.demands for noble in NOBLES], np.int8)
NOBLE_WORTH = NOBLES[0].points

NOTHING, FACE_DOWN = -1, len(CARDS)
GEMS = GOLD = 5
MOST_SEATS, MOST_NOBLES, SLOTS = 4, 5, 3 * ROW_LENGTH

# Offsets into a state. Seats that have left are dropped, and the rest are renumbered.
SEATS, TO_MOVE, ROUND, PASSES, OVER = range(5)
BANK, MARKET, DECKS, WAITING, HANDS = 5, 11, 23, 26, 31
# Offsets within a hand. HAND is the size of one.
TOKENS, BONUSES, POINTS, BOUGHT, RESERVED, STANDIN, HAND = 0, 6, 11, 12, 13, 16, 17
UNSEEN = HANDS + MOST_SEATS * HAND  # A flag for each card.
SIZE = UNSEEN + len(CARDS)

# A move has four bits for the change in each of the player's six piles, which start from
# NO_CHANGE; then its kind, its slot, and its noble's place plus one. Slots past the market's
# are the player's reserved cards for BUY, and the decks for RESERVE.
TAKE, RESERVE, BUY, PASS = range(4)
KIND_BIT, SLOT_BIT, NOBLE_BIT = 24, 28, 32
NO_CHANGE = 0x888888
MOST_MOVES = 4096


def seats_of(view: View) -> list[int]:
    """Return the game's seat number for each seat of the state."""
    return [seat for seat, hand in enumerate(view.hands) if not hand.left]


def state_of(view: View) -> Bytes:
    state, seats = np.zeros(SIZE, np.int8), seats_of(view)
    state[SEATS], state[ROUND], state[OVER] = len(seats), view.round, view.to_move is None
    state[TO_MOVE] = 0 if view.to_move is None else seats.index(view.to_move)
    state[BANK:MARKET] = view.bank
    state[MARKET:DECKS] = [NUMBER[card] if card else NOTHING for card in _slots(view)]
    state[WAITING:HANDS] = _padded([NOBLES.index(noble) for noble in view.nobles], MOST_NOBLES)
    for place, seat in enumerate(seats):
        hand, start = view.hands[seat], HANDS + place * HAND
        held = [NUMBER[r.card] if r.card else FACE_DOWN + r.level - 1 for r in hand.reserved]
        state[start : start + HAND] = [
            *hand.tokens,
            *hand.bonuses,
            hand.points,
            len(hand.cards),
            *_padded(held, rules.RESERVE_LIMIT),
            hand.standin,
        ]
    seen = {*_slots(view), *(card for hand in view.hands for card in hand.cards)}
    seen |= {held.card for hand in view.hands for held in hand.reserved}
    state[UNSEEN:] = [card not in seen for card in CARDS]
    # Compiled code checks no index, so even a made-up view must not draw more than there is.
    hidden = [held.level - 1 for hand in view.hands for held in hand.reserved if not held.card]
    left = np.bincount(LEVEL, state[UNSEEN:]) - [hidden.count(level) for level in range(3)]
    state[DECKS:WAITING] = left.clip(0, view.deck_sizes)
    return state


def code_of(view: View, move: Move) -> int:
    """Encode a legal move. Takes that leave the same tokens in hand have the same code."""
    gained, paid, returned, noble = rules.effects(view, move)
    change = sum((gained[c] - paid[c] - returned[c]) << 4 * c for c in rules.COLOURS)
    match move.action:
        case Take():
            kind, slot = TAKE, 0
        case Reserve(card):
            kind, slot = RESERVE, _slots(view).index(card)
        case ReserveDeck(level):
            kind, slot = RESERVE, SLOTS + level - 1
        case Buy(card):
            held = [reserved.card for reserved in hand_on_turn(view).reserved]
            kind, slot = BUY, [*_slots(view), *held].index(card)
        case _:
            kind, slot = PASS, 0
    visitor = view.nobles.index(noble) + 1 if noble else 0
    return NO_CHANGE + change | kind << KIND_BIT | slot << SLOT_BIT | visitor << NOBLE_BIT


def _slots(view: View) -> list[Card | None]:
    return [card for row in view.market for card in row]


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [NOTHING] * (length - len(numbers))

"""The network's input features: a list of facts for each gem, each seat and the table.

A fact is the index of a row of weights. No fact names a colour or a slot: the five gems share their
rows, so what is learned about one holds for all. Seats are counted from the one on turn.
"""

from itertools import accumulate
from math import prod

import numpy as np

from games.engine import encoding as at
from games.engine.jit import Bytes, IntRows, compiled
from games.engine.piles import greatest, less, packed, total
from games.rules.limits import RESERVE_LIMIT, WINNING_POINTS

# The indexes of the lists that follow the five gems' lists.
TABLE, FIRST_SEAT = at.GEMS, at.GEMS + 1
LISTS, LONGEST = FIRST_SEAT + at.MOST_SEATS, 128
# Two more rows of the same array. LENGTHS holds each list's length. NEAREST holds, for each card
# and noble, how much the seat on turn and its nearest rival still lack.
LENGTHS, NEAREST = LISTS, LISTS + 1


def _starts(*shapes: tuple[int, ...]) -> list[int]:
    return list(accumulate(map(prod, shapes), initial=0))


IN_BANK, GOLD_IN_BANK, COMING, CARD_RACE, NOBLE_RACE, TABLE_ROWS = _starts(
    (8,),  # Of a gem.
    (6,),
    (3,),  # A face-down card's level.
    (6, 5, 5),  # A card's prestige, and the tokens that the mover and its nearest rival lack.
    (7, 7),  # The bonuses that those two lack for a noble.
)
(
    PILE, GIVES, NEEDS, NOBLE_NEEDS, REACH, PRICE, FINISH, NOBLE, PURSE, HELD, BLIND, SCORE,
    ENGINE, STANDING, LEAD, SEAT_ROWS,
) = _starts(
    (8, 8),  # Of a gem: bonuses and tokens.
    (2, 3, 6, 3),  # A card that gives it: reserved, level, distance, price.
    (2, 4, 5, 6, 3),  # A card that needs it: reserved, prestige, short of it, distance, due in it.
    (4, 9),  # A noble that needs it: bonuses missed in it, and in all.
    (2, 6, 8, 5),  # Of a seat. A card: reserved, prestige, tokens missed, most of one gem.
    (2, 6, 12, 2),  # Reserved, prestige, price, whether the bank lacks what is missed.
    (2, 8, 5, 2),  # A card near the end: reserved, the score with it, tokens missed, the bank.
    (10, 5),  # A noble: bonuses missed, most of one gem.
    (6, 11),  # Gold, and all tokens.
    (4, 6),  # Reserved cards, and gold in the bank.
    (3,),  # A face-down reserved card's level.
    (20, 4),  # Prestige, and place in the order of play.
    (22,),  # Cards bought.
    (20, 2),  # Of the table: prestige, and whether the seat is still to move in this round.
    (15, 3),  # Prestige and cards, against the seat on turn.
)  # fmt: skip

DISTANCE = np.array([0, 1, 2, 3, 4, 4] + [5] * 12)
PRESTIGE = np.array([0, 1, 1, 2, 3, 3])
# The part of a NEEDS row that follows from what is due in the gem and what is short of that.
NEED = np.array(
    [min(short, 4) * 18 + min(due - 1 >> 1, 2) for due in range(8) for short in range(8)]
)
COSTS = np.array([packed(cost, 0) for cost in at.COST])


def rows_for(seats: int) -> int:
    return TABLE_ROWS + seats * SEAT_ROWS


@compiled
def _note(facts: IntRows, about: int, row: int) -> None:
    length = facts[LENGTHS, about & 15] & 255  # The masks rule out Python's negative indexes.
    facts[about & 15, length], facts[LENGTHS, about & 15] = row, length + 1


@compiled
def _nobles(state: Bytes, hand: int, turn: int, facts: IntRows) -> int:
    """Add one seat's facts about nobles. Return a bit for each gem whose next bonus earns one."""
    base, brings = TABLE_ROWS + turn * SEAT_ROWS, 0
    for place in range(at.MOST_NOBLES):
        noble, missed, most = state[at.WAITING + place], 0, 0
        if noble == at.NOTHING:
            break
        for gem in range(at.GEMS):
            lack = max(at.DEMANDS[noble, gem] - state[hand + at.BONUSES + gem], 0)
            missed, most = missed + lack, max(most, lack)
        _note(facts, FIRST_SEAT + turn, base + NOBLE + missed * 5 + most)
        for gem in range(at.GEMS):
            lack = at.DEMANDS[noble, gem] - state[hand + at.BONUSES + gem]
            facts[gem, facts[LENGTHS, gem]] = base + NOBLE_NEEDS + (lack - 1) * 9 + missed - 1
            facts[LENGTHS, gem] += lack > 0
            brings |= (missed <= 1 and lack >= missed) << gem
        race = 2 * (at.SLOTS + place) + (turn > 0)
        facts[NEAREST, race] = min(missed, facts[NEAREST, race] if turn > 1 else 6)
    return brings


@compiled
def _cards(state: Bytes, hand: int, turn: int, brings: int, facts: IntRows) -> None:
    base, seat = TABLE_ROWS + turn * SEAT_ROWS, FIRST_SEAT + turn
    gold, points = int(state[hand + at.GOLD]), int(state[hand + at.POINTS])
    bonuses, tokens, bank = (
        packed(state, hand + at.BONUSES),
        packed(state, hand),
        packed(state, at.BANK),
    )
    for slot in range(at.SLOTS + RESERVE_LIMIT):
        own = int(slot >= at.SLOTS)
        card = state[hand + at.RESERVED + slot - at.SLOTS if own else at.MARKET + slot]
        if not 0 <= card < at.FACE_DOWN:
            if own and card != at.NOTHING:
                _note(facts, seat, base + BLIND + card - at.FACE_DOWN)
            continue
        due = less(COSTS[card], bonuses)
        short = less(due, tokens)
        price, missed = total(due), max(total(short) - gold, 0)
        most, stuck = max(greatest(short) - gold, 0), int(total(less(short, bank)) > gold)
        worth, bonus, far = at.WORTH[card] & 7, at.BONUS[card] & 7, DISTANCE[missed]
        kind = own * 6 + worth
        _note(facts, seat, base + REACH + (kind * 8 + min(missed, 7)) * 5 + min(most, 4))
        _note(facts, seat, base + PRICE + (kind * 12 + min(price, 11)) * 2 + stuck)
        gain = worth + at.NOBLE_WORTH * (brings >> bonus & 1)
        late = min(points + gain - (WINNING_POINTS - 4), 7)
        if gain and late >= 0 and missed < 5:
            _note(facts, seat, base + FINISH + ((own * 8 + late) * 5 + missed) * 2 + stuck)
        gives = ((own * 3 + at.LEVEL[card]) * 6 + far) * 3 + min(price >> 1, 2)
        _note(facts, bonus, base + GIVES + gives)
        needs, pairs = base + NEEDS + ((own * 4 + PRESTIGE[worth]) * 30 + far) * 3, due * 8 + short
        for gem in range(at.GEMS):
            pair, length = pairs >> 8 * gem & 255, facts[LENGTHS, gem] & 255
            # Always write the fact, but count it only if the gem is due. A branch here would often
            # be mispredicted.
            facts[gem, length], facts[LENGTHS, gem] = needs + NEED[pair], length + (pair > 0)
        if not own:
            race = 2 * slot + (turn > 0)
            facts[NEAREST, race] = min(missed, facts[NEAREST, race] if turn > 1 else 4)


@compiled
def _hand(state: Bytes, place: int, turn: int, facts: IntRows) -> None:
    base, seat = TABLE_ROWS + turn * SEAT_ROWS, FIRST_SEAT + turn
    hand, mover = at.HANDS + place * at.HAND, at.HANDS + state[at.TO_MOVE] * at.HAND
    tokens, held, points = int(state[hand + at.GOLD]), 0, min(state[hand + at.POINTS], 19)
    for gem in range(at.GEMS):
        tokens += state[hand + gem]
        bonuses = min(state[hand + at.BONUSES + gem], 7)
        _note(facts, gem, base + PILE + bonuses * 8 + state[hand + gem])
    for index in range(RESERVE_LIMIT):
        held += state[hand + at.RESERVED + index] != at.NOTHING
    _note(facts, seat, base + PURSE + state[hand + at.GOLD] * 11 + tokens)
    _note(facts, seat, base + HELD + held * 6 + state[at.BANK + at.GOLD])
    _note(facts, seat, base + SCORE + points * 4 + place)
    _note(facts, seat, base + ENGINE + min(state[hand + at.BOUGHT], 21))
    _note(facts, TABLE, base + STANDING + points * 2 + (place >= state[at.TO_MOVE]))
    lead = min(max(state[hand + at.POINTS] - state[mover + at.POINTS], -7), 7)
    cards = min(max(state[hand + at.BOUGHT] - state[mover + at.BOUGHT], 0), 2)
    _note(facts, TABLE, base + LEAD + (lead + 7) * 3 + cards)
    _cards(state, hand, turn, _nobles(state, hand, turn, facts), facts)


@compiled
def describe(state: Bytes, facts: IntRows) -> None:
    """Fill `facts` with the features of the state."""
    for about in range(LISTS):
        facts[LENGTHS, about] = 0
    for turn in range(state[at.SEATS]):
        place = state[at.TO_MOVE] + turn
        _hand(state, place - state[at.SEATS] if place >= state[at.SEATS] else place, turn, facts)
    for gem in range(at.GEMS):
        _note(facts, gem, IN_BANK + state[at.BANK + gem])
    _note(facts, TABLE, GOLD_IN_BANK + state[at.BANK + at.GOLD])
    for slot in range(at.SLOTS):
        card, own, rival = (
            state[at.MARKET + slot],
            facts[NEAREST, 2 * slot],
            facts[NEAREST, 2 * slot + 1],
        )
        if card >= at.FACE_DOWN:
            _note(facts, TABLE, COMING + card - at.FACE_DOWN)
        elif card != at.NOTHING:
            _note(facts, TABLE, CARD_RACE + (at.WORTH[card] * 5 + own) * 5 + rival)
    for place in range(at.MOST_NOBLES):
        if state[at.WAITING + place] != at.NOTHING:
            race = 2 * (at.SLOTS + place)
            _note(facts, TABLE, NOBLE_RACE + facts[NEAREST, race] * 7 + facts[NEAREST, race + 1])

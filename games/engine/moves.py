"""Generate the legal moves of a state. A property test checks them against `games.rules`."""

from itertools import combinations_with_replacement, product

import numpy as np

from games.engine import encoding as at
from games.engine.jit import Bytes, Ints, compiled
from games.rules.limits import PILE_FOR_TWO, RESERVE_LIMIT, TOKEN_LIMIT

# Every handful of up to three tokens, as a change to the piles, in order of size.
HANDFULS = np.array(
    [
        sum(1 << 4 * colour for colour in colours)
        for size in range(4)
        for colours in combinations_with_replacement(range(6), size)
    ]
)
FIRST_OF_SIZE = np.array([0, 1, 7, 28, 84])
# Every set of different gems, with its size.
SETS = np.array(
    [
        (sum(bit << 4 * colour for colour, bit in enumerate(bits)), sum(bits))
        for bits in product((0, 1), repeat=at.GEMS)
    ]
)
ONE_GOLD = 1 << 4 * at.GOLD


@compiled
def _with_returns(move: int, held: int, excess: int, every: bool, out: Ints, count: int) -> int:
    """Append the move to `out` once for each way to return `excess` tokens, without duplicates.

    `held` is the player's tokens after the action. Returns the new number of moves.
    """
    excess = max(excess, 0)
    for index in range(FIRST_OF_SIZE[excess], FIRST_OF_SIZE[excess + 1]):
        back = HANDFULS[index]
        # No pile is over 7, so one that would go below 0 loses its top bit.
        if (held + at.NO_CHANGE - back) & at.NO_CHANGE != at.NO_CHANGE:
            continue
        new = every or back < ONE_GOLD
        if excess and move >> at.KIND_BIT == at.TAKE:
            for earlier in range(count):
                new &= out[earlier] != move - back
        out[count] = move - back
        count += new
    return count


@compiled
def _takes(state: Bytes, held: int, spare: int, every: bool, out: Ints) -> int:
    count = left = colours = 0
    for colour in range(at.GEMS):
        left |= (state[at.BANK + colour] > 0) << 4 * colour
        colours += state[at.BANK + colour] > 0
    for index in range(1, len(SETS)):
        taken, size = SETS[index, 0], SETS[index, 1]
        if size == min(colours, 3) and taken & left == taken:
            count = _with_returns(
                at.NO_CHANGE + taken, held + taken, size - spare, every, out, count
            )
    for colour in range(at.GEMS):
        if state[at.BANK + colour] >= PILE_FOR_TWO:
            taken = 2 << 4 * colour
            count = _with_returns(at.NO_CHANGE + taken, held + taken, 2 - spare, every, out, count)
    return count


@compiled
def _with_nobles(state: Bytes, hand: int, bonus: int, out: Ints, first: int, count: int) -> int:
    """Repeats the moves from `first` on for each noble that is due with this bonus added."""
    moves, due = count - first, 0
    for place in range(at.MOST_NOBLES):
        noble = state[at.WAITING + place]
        if noble == at.NOTHING:
            break
        met = True
        for c in range(at.GEMS):
            met &= state[hand + at.BONUSES + c] + (c == bonus) >= at.DEMANDS[noble, c]
        if met:
            for index in range(first, first + moves):
                plain = out[index] & (1 << at.NOBLE_BIT) - 1
                out[index + due * moves] = plain | place + 1 << at.NOBLE_BIT
            due += 1
    return first + moves * max(due, 1)


@compiled
def _other_payments(move: int, out: Ints, first: int, count: int, gold: int) -> int:
    """Adds each way to keep colours by spending up to `gold` more gold than `move` does."""
    for colour in range(at.GEMS):
        paid = 8 - (move >> 4 * colour & 15)
        for index in range(first, count):
            spent = (move >> 4 * at.GOLD & 15) - (out[index] >> 4 * at.GOLD & 15)
            for kept in range(1, min(paid, gold - spent) + 1):
                out[count] = out[index] + (kept << 4 * colour) - kept * ONE_GOLD
                count += 1
    return count


@compiled
def _purchases(state: Bytes, hand: int, every: bool, out: Ints, count: int) -> int:
    for slot in range(at.SLOTS + RESERVE_LIMIT):
        card = state[at.MARKET + slot if slot < at.SLOTS else hand + at.RESERVED + slot - at.SLOTS]
        if not 0 <= card < at.FACE_DOWN:
            continue
        move, short = at.NO_CHANGE | at.BUY << at.KIND_BIT | slot << at.SLOT_BIT, 0
        for colour in range(at.GEMS):
            due = max(at.COST[card, colour] - state[hand + at.BONUSES + colour], 0)
            paid = min(due, state[hand + colour])
            move -= paid << 4 * colour
            short += due - paid
        if short <= state[hand + at.GOLD]:
            first, out[count] = count, move - short * ONE_GOLD
            count += 1
            if every:
                count = _other_payments(
                    out[first], out, first, count, state[hand + at.GOLD] - short
                )
            count = _with_nobles(state, hand, at.BONUS[card], out, first, count)
    return count


@compiled
def legal(state: Bytes, every: bool, out: Ints) -> int:
    """Write the legal moves to `out`, purchases last, and return their number.

    Unless `every` is true, moves that give up gold needlessly are left out.
    """
    hand, held, spare = at.HANDS + state[at.TO_MOVE] * at.HAND, 0, TOKEN_LIMIT
    for colour in range(at.GEMS + 1):
        held |= state[hand + colour] << 4 * colour
        spare -= state[hand + colour]
    count = _takes(state, held, spare, every, out)
    if state[hand + at.RESERVED + RESERVE_LIMIT - 1] == at.NOTHING:
        gold = int(state[at.BANK + at.GOLD] > 0)
        for slot in range(at.SLOTS + 3):
            # The decks' sizes follow the market, so one index serves both.
            if state[at.MARKET + slot] >= (slot >= at.SLOTS):
                move = at.NO_CHANGE + gold * ONE_GOLD | at.RESERVE << at.KIND_BIT
                move |= slot << at.SLOT_BIT
                count = _with_returns(move, held + gold * ONE_GOLD, gold - spare, every, out, count)
    count = _with_nobles(state, hand, at.NOTHING, out, 0, count)
    count = _purchases(state, hand, every, out, count)
    if count:
        return count
    out[0] = at.NO_CHANGE | at.PASS << at.KIND_BIT
    return _with_nobles(state, hand, at.NOTHING, out, 0, 1)

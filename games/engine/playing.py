"""Playing a move on a state, and turning up the cards that it leaves face down."""

from games.engine import encoding as at
from games.engine.jit import Bytes, Floats, compiled
from games.rules.limits import RESERVE_LIMIT, ROUND_LIMIT, ROW_LENGTH, WINNING_POINTS


@compiled
def copy(state: Bytes, out: Bytes) -> None:
    for index in range(at.SIZE):
        out[index] = state[index]


@compiled
def _remove(state: Bytes, index: int, end: int) -> int:
    """Takes an item out of a list that ends before `end`, and closes the gap."""
    item = int(state[index])
    for later in range(index, end - 1):
        state[later] = state[later + 1]
    state[end - 1] = at.NOTHING
    return item


@compiled
def _draw(state: Bytes, level: int) -> int:
    if not state[at.DECKS + level]:
        return at.NOTHING
    state[at.DECKS + level] -= 1
    return at.FACE_DOWN + level


@compiled
def _move_card(state: Bytes, hand: int, kind: int, slot: int) -> None:
    held = hand + at.RESERVED
    if slot < at.SLOTS:
        card = int(state[at.MARKET + slot])
        state[at.MARKET + slot] = _draw(state, slot // ROW_LENGTH)
    elif kind == at.BUY:
        card = _remove(state, held + slot - at.SLOTS, held + RESERVE_LIMIT)
    else:
        card = _draw(state, slot - at.SLOTS)
    if kind == at.BUY:
        state[hand + at.BONUSES + at.BONUS[card]] += 1
        state[hand + at.POINTS] += at.WORTH[card]
        state[hand + at.BOUGHT] += 1
    else:
        while state[held] != at.NOTHING:
            held += 1
        state[held] = card


@compiled
def play(state: Bytes, move: int, out: Bytes) -> None:
    """Write the state after a legal move to `out`. Any card that it draws stays face down."""
    copy(state, out)
    hand, kind = at.HANDS + out[at.TO_MOVE] * at.HAND, move >> at.KIND_BIT & 15
    for colour in range(at.GEMS + 1):
        change = (move >> 4 * colour & 15) - 8
        out[hand + colour] += change
        out[at.BANK + colour] -= change
    if kind in (at.BUY, at.RESERVE):
        _move_card(out, hand, kind, move >> at.SLOT_BIT & 15)
    if move >> at.NOBLE_BIT:
        _remove(out, at.WAITING + (move >> at.NOBLE_BIT) - 1, at.HANDS)
        out[hand + at.POINTS] += at.NOBLE_WORTH
    out[at.PASSES] = out[at.PASSES] + 1 if kind == at.PASS else 0
    over = out[at.PASSES] == out[at.SEATS]
    out[at.TO_MOVE] += 1
    if out[at.TO_MOVE] == out[at.SEATS]:
        over |= out[at.ROUND] == ROUND_LIMIT
        for seat in range(out[at.SEATS]):
            over |= out[at.HANDS + seat * at.HAND + at.POINTS] >= WINNING_POINTS
        out[at.TO_MOVE] = 0
        out[at.ROUND] += not over
    out[at.OVER] = over


@compiled
def face_down(state: Bytes) -> int:
    """Return the index in the state of the first face-down card, or 0 if there is none."""
    for index in range(at.MARKET, at.DECKS):
        if state[index] >= at.FACE_DOWN:
            return index
    for seat in range(state[at.SEATS]):
        held = at.HANDS + seat * at.HAND + at.RESERVED
        for index in range(held, held + RESERVE_LIMIT):
            if state[index] >= at.FACE_DOWN:
                return index
    return 0


@compiled
def candidates(state: Bytes, index: int) -> int:
    """Return how many unseen cards the face-down card at `index` could be."""
    level, count = state[index] - at.FACE_DOWN, 0
    for card in range(at.FIRST_OF_LEVEL[level], at.FIRST_OF_LEVEL[level + 1]):
        count += state[at.UNSEEN + card]
    return count


@compiled
def turn_up(state: Bytes, index: int, choice: int) -> None:
    """Reveal the card at `index` as candidate number `choice`, modulo the number of candidates."""
    choice %= candidates(state, index)
    card = at.FIRST_OF_LEVEL[state[index] - at.FACE_DOWN]
    while choice or not state[at.UNSEEN + card]:
        choice -= state[at.UNSEEN + card]
        card += 1
    state[index], state[at.UNSEEN + card] = card, 0


@compiled
def merit(state: Bytes, seat: int) -> int:
    """Return a number that ranks seats by most prestige, then fewest cards. A stand-in gets 0."""
    hand = at.HANDS + seat * at.HAND
    earned = 100 * (int(state[hand + at.POINTS]) + 1) - int(state[hand + at.BOUGHT])
    return 0 if state[hand + at.STANDIN] else earned


@compiled
def result(state: Bytes, shares: Floats) -> None:
    """Write each seat's share of the win to `shares`. The game must be over."""
    best, winners = -1.0, 0
    for seat in range(state[at.SEATS]):
        shares[seat] = merit(state, seat)
        best = max(best, shares[seat])
    for seat in range(state[at.SEATS]):
        winners += shares[seat] == best
    for seat in range(state[at.SEATS]):
        shares[seat] = (shares[seat] == best) / winners

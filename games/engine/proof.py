"""Find moves that win whatever the others play and whatever is drawn, without the network."""

import numpy as np

from games.engine import encoding as at
from games.engine.jit import ByteRows, Bytes, IntRows, compiled
from games.engine.moves import legal
from games.engine.playing import candidates, copy, face_down, merit, play, turn_up
from games.rules import Move, View, legal_moves
from games.rules.limits import RESERVE_LIMIT, ROUND_LIMIT, WINNING_POINTS

# The states along one line of play.
MOVED, DRAWN, ANSWERED, DRAWN_AGAIN, FINISHED, LINE = range(6)


@compiled
def _gain(state: Bytes, hand: int, card: int) -> int:
    """Return the merit gained by buying `card`, with any noble, or 0 if it is unaffordable.

    With NOTHING as the card, only a noble that is already due counts.
    """
    short = visitor = 0
    for gem in range(at.GEMS if card != at.NOTHING else 0):
        short += max(at.COST[card, gem] - state[hand + at.BONUSES + gem] - state[hand + gem], 0)
    if short > state[hand + at.GOLD]:
        return 0
    for place in range(at.MOST_NOBLES):
        noble = state[at.WAITING + place]
        met = noble != at.NOTHING
        for gem in range(at.GEMS):
            more = card != at.NOTHING and at.BONUS[card] == gem
            met &= state[hand + at.BONUSES + gem] + more >= at.DEMANDS[noble, gem]
        if met:
            visitor = at.NOBLE_WORTH
    return 100 * visitor + (100 * int(at.WORTH[card]) - 1 if card != at.NOTHING else 0)


@compiled
def _most_gained(state: Bytes, seat: int) -> int:
    """The most merit that a seat could add with its turn in this round."""
    hand, unknown = at.HANDS + seat * at.HAND, 0  # A bit for each level that may bring any card.
    most = _gain(state, hand, at.NOTHING)
    for slot in range(at.SLOTS + RESERVE_LIMIT):
        card = state[at.MARKET + slot if slot < at.SLOTS else hand + at.RESERVED + slot - at.SLOTS]
        if card >= at.FACE_DOWN:
            unknown |= 1 << card - at.FACE_DOWN
        elif card != at.NOTHING:
            most = max(most, _gain(state, hand, card))
    for card in range(at.FACE_DOWN):
        refill = seat > state[at.TO_MOVE] and state[at.DECKS + at.LEVEL[card]] > 0
        if state[at.UNSEEN + card] and (refill or unknown >> at.LEVEL[card] & 1):
            most = max(most, _gain(state, hand, card))
    return most


@compiled
def _has_won(state: Bytes, seat: int) -> bool:
    """Whether the game is over or ends with this round, and nobody can draw level with `seat`."""
    if not state[at.OVER]:
        points = state[at.HANDS + seat * at.HAND + at.POINTS]
        if state[at.TO_MOVE] <= seat or (points < WINNING_POINTS and state[at.ROUND] < ROUND_LIMIT):
            return False
    for other in range(state[at.SEATS]):
        best = merit(state, other)
        if best and not state[at.OVER] and other >= state[at.TO_MOVE]:
            best += _most_gained(state, other)
        if other != seat and best >= merit(state, seat):
            return False
    return True


@compiled
def _draws(state: Bytes) -> int:
    place = face_down(state)
    return candidates(state, place) if place and not state[at.OVER] else 1


@compiled
def _draw(state: Bytes, choice: int, out: Bytes) -> None:
    copy(state, out)
    place = face_down(state)
    if place and not state[at.OVER]:
        turn_up(out, place, choice)


@compiled
def _can_finish(line: ByteRows, moves: IntRows, seat: int) -> bool:
    state = line[DRAWN_AGAIN]
    if state[at.OVER]:
        return _has_won(state, seat)
    for index in range(legal(state, True, moves[1]) - 1, -1, -1):  # Purchases first.
        play(state, moves[1, index], line[FINISHED])
        if _has_won(line[FINISHED], seat):
            return True
    return False


@compiled
def _wins_next_turn(line: ByteRows, moves: IntRows, seat: int) -> bool:
    if line[MOVED, at.OVER]:
        return _has_won(line[MOVED], seat)
    for first in range(_draws(line[MOVED])):
        _draw(line[MOVED], first, line[DRAWN])
        for index in range(legal(line[DRAWN], True, moves[0]) - 1, -1, -1):
            play(line[DRAWN], moves[0, index], line[ANSWERED])
            for second in range(_draws(line[ANSWERED])):
                _draw(line[ANSWERED], second, line[DRAWN_AGAIN])
                if not _can_finish(line, moves, seat):
                    return False
    return True


def winning_now(view: View) -> list[Move]:
    """The moves after which the seat on turn has won alone, or will have when the round ends."""
    state, after = at.state_of(view), np.zeros(at.SIZE, np.int8)

    def wins(move: Move) -> bool:
        play(state, at.code_of(view, move), after)
        return _has_won(after, state[at.TO_MOVE])

    return list(filter(wins, legal_moves(view)))


def winning_next_turn(view: View) -> list[Move]:
    """Return the moves that force a win by the mover's next turn at the latest.

    Raises ValueError unless there are two seats and the mover can see every reserved card.
    """
    state, line = at.state_of(view), np.zeros((LINE, at.SIZE), np.int8)
    if state[at.SEATS] != 2 or face_down(state):
        raise ValueError("The proof is for two players, with no secret card in the other hand.")
    moves = np.zeros((2, at.MOST_MOVES), np.int64)

    def wins(move: Move) -> bool:
        play(state, at.code_of(view, move), line[MOVED])
        return _wins_next_turn(line, moves, state[at.TO_MOVE])

    return list(filter(wins, legal_moves(view)))

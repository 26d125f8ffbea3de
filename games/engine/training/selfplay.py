"""Generate training data by self-play: states, and the winning chances to learn for each."""

import math
import random

import numpy as np

from games import rules
from games.engine import encoding as at
from games.engine.jit import ByteRows, Bytes, FloatRows, Ints, compiled
from games.engine.moves import legal
from games.engine.network import Network, evaluate, network_of
from games.engine.playing import copy, face_down, play, turn_up

WHIM = 0.03  # The share of moves made at random, since a search also asks about bad ones.
NOISE = 0.04  # On the log-odds of the other moves.
LONGEST_GAME = 2 * at.MOST_SEATS * rules.ROUND_LIMIT + 1  # In states.
BEST, PLAYED, TRIED = range(3)


@compiled
def _choose(net: Network, state: Bytes, moves: Ints, after: Bytes, chances: FloatRows) -> None:
    """Choose a move, with some noise, and write the resulting state to `after`.

    `chances[PLAYED]` gets the evaluation after that move, and `chances[BEST]` after the best one.
    """
    count, seat = legal(state, False, moves), state[at.TO_MOVE]
    whim = int(random.random() * count) if random.random() < WHIM else -1
    best, liked, chosen = -1.0, -math.inf, 0
    for index in range(count):
        play(state, moves[index], after)
        evaluate(net, after, chances[TRIED])
        own = chances[TRIED, seat]
        liking = math.log((own + 1e-6) / (1 - own + 1e-6)) + random.gauss(0, NOISE)
        if index == whim:
            liking += 100
        for other in range(at.MOST_SEATS):
            if own > best:
                chances[BEST, other] = chances[TRIED, other]
            if liking > liked:
                chances[PLAYED, other] = chances[TRIED, other]
        if liking > liked:
            liked, chosen = liking, index
        best = max(best, own)
    play(state, moves[chosen], after)


@compiled
def _play_out(
    net: Network,
    seed: int,
    trace: float,
    states: ByteRows,
    targets: FloatRows,
    moves: Ints,
    chances: FloatRows,
) -> int:
    """Play a game from `states[0]`, fill `states` and `targets`, and return how many to use.

    After a draw, the state is recorded twice: with the card face down, and then face up.
    """
    random.seed(seed)
    count = 0
    while not states[count, at.OVER]:
        index = face_down(states[count])
        if index:
            copy(states[count], states[count + 1])
            turn_up(states[count + 1], index, random.getrandbits(30))
            targets[count, 0] = math.nan
        else:
            _choose(net, states[count], moves, states[count + 1], chances)
            for seat in range(at.MOST_SEATS):
                targets[count, seat] = chances[BEST, seat] - trace * chances[PLAYED, seat]
        count += 1
    # A state's target is its best move's value, plus `trace` times the error in the played move's.
    evaluate(net, states[count], targets[count])
    for index in range(count - 1, -1, -1):
        drawing = math.isnan(targets[index, 0])
        for seat in range(at.MOST_SEATS):
            later = targets[index + 1, seat]
            targets[index, seat] = later if drawing else targets[index, seat] + trace * later
    return count


def games(
    weights: FloatRows, seats: int, count: int, trace: float, seed: str
) -> tuple[ByteRows, FloatRows]:
    """Play `count` games, and return their states and targets. `trace` is lambda in TD(lambda)."""
    net, rng = network_of(weights), random.Random(seed)
    states = np.zeros((LONGEST_GAME, at.SIZE), np.int8)
    targets = np.zeros((LONGEST_GAME, at.MOST_SEATS), np.float32)
    moves, chances = np.zeros(at.MOST_MOVES, np.int64), np.zeros((3, at.MOST_SEATS), np.float32)
    kept = []
    for _ in range(count):
        opening = rules.Position.opening(rules.Deal.shuffled(seats, rng), seats)
        states[0] = at.state_of(rules.view(opening, None))
        length = _play_out(net, rng.getrandbits(32), trace, states, targets, moves, chances)
        shares = targets[:length].clip(0, 1)  # Targets must sum to 1, or the outputs diverge.
        kept.append((states[:length].copy(), shares / shares.sum(axis=1, keepdims=True)))
    all_states, all_targets = zip(*kept, strict=True)
    return np.concatenate(all_states), np.concatenate(all_targets)

"""Gradient descent on the cross-entropy between the network's chances and their targets."""

import math

import numpy as np

from games.engine import encoding as at
from games.engine.features import FIRST_SEAT, LENGTHS, TABLE, rows_for
from games.engine.jit import ByteRows, FloatRows, Floats, Ints, compiled
from games.engine.network import (
    DENSE,
    GEM_MOST,
    GEM_TOTAL,
    HIDDEN,
    POOLED_TABLE,
    Network,
    bias_row,
    evaluate,
    table_size,
)
from games.engine.vectors import WIDTH, add_to_row

MOMENTUM, MEMORY, DECAY = 0.9, 0.995, 0.02  # AdamW's two betas, and its weight decay.


def untrained(seats: int, seed: int) -> FloatRows:
    weights = np.random.default_rng(seed).normal(0, 0.05, (table_size(seats), WIDTH))
    weights[: rows_for(seats)] *= 0.6
    weights[-2 * WIDTH - 2 : -WIDTH - 1] *= 3
    return weights.astype(np.float32)


@compiled
def _dot(one: Floats, other: Floats) -> float:
    """Return the dot product. Four separate sums let the processor overlap the additions."""
    a = b = c = d = np.float32(0)
    for unit in range(0, WIDTH, 4):
        a += one[unit] * other[unit]
        b += one[unit + 1] * other[unit + 1]
        c += one[unit + 2] * other[unit + 2]
        d += one[unit + 3] * other[unit + 3]
    return float(a + b + c + d)


@compiled
def _back_through(
    net: Network, seats: int, layer: int, errors: FloatRows, slopes: FloatRows
) -> None:
    """Backpropagate through one dense layer, adding its gradient to `slopes`."""
    error, row = errors[HIDDEN + layer], bias_row(len(slopes), seats, layer)
    add_to_row(slopes, row, np.float32(1), error)
    for block in range(1 if layer else 3 + seats):
        source = HIDDEN + layer - 1 if layer else GEM_TOTAL + block
        for unit in range(WIDTH):
            row += 1
            if net.sums[source, unit] > 0:
                add_to_row(slopes, row, net.sums[source, unit], error)
                errors[source, unit] = _dot(net.table[row], error)


@compiled
def _back_to_facts(net: Network, seats: int, errors: FloatRows, slopes: FloatRows) -> None:
    for gem in range(at.GEMS):
        for unit in range(WIDTH):
            value = net.sums[gem, unit]
            most = errors[GEM_MOST, unit] if value == net.sums[GEM_MOST, unit] else np.float32(0)
            errors[gem, unit] = errors[GEM_TOTAL, unit] + most if value > 0 else np.float32(0)
    for about in range(FIRST_SEAT + seats):
        error = errors[about if about < TABLE else about - TABLE + POOLED_TABLE]
        for index in range(net.facts[LENGTHS, about]):
            add_to_row(slopes, net.facts[about, index], np.float32(1), error)


@compiled
def add_slopes(
    net: Network,
    states: ByteRows,
    targets: FloatRows,
    batch: Ints,
    errors: FloatRows,
    slopes: FloatRows,
) -> float:
    """Adds the gradient of the loss on these states to `slopes`, and returns that loss."""
    loss = 0.0
    for index in batch:
        for row in range(len(errors)):
            for unit in range(WIDTH):
                errors[row, unit] = 0
        state, chances, seats = states[index], errors[TABLE], int(states[index, at.SEATS])
        evaluate(net, state, chances)
        for turn in range(seats):
            seat = (state[at.TO_MOVE] + turn) % seats
            errors[HIDDEN + DENSE - 1, turn] = chances[seat] - targets[index, seat]
            loss -= targets[index, seat] * math.log(chances[seat] + 1e-12)
        for layer in range(DENSE - 1, -1, -1):
            _back_through(net, seats, layer, errors, slopes)
        _back_to_facts(net, seats, errors, slopes)
    return loss


@compiled
def descend(weights: Floats, slopes: Floats, drift: Floats, spread: Floats, rate: float) -> None:
    """Apply one step of AdamW, with `drift` and `spread` as its moments, and clear `slopes`."""
    f = np.float32
    for index in range(len(weights)):
        # The tiny terms keep unused rows from decaying into denormal numbers, which are slow.
        slope = slopes[index] + f(1e-15)
        drift[index] += f(1 - MOMENTUM) * (slope - drift[index])
        spread[index] += f(1 - MEMORY) * (slope * slope - spread[index])
        step = drift[index] / (np.sqrt(spread[index]) + f(1e-3)) + f(DECAY) * weights[index]
        weights[index] -= f(rate) * step
        slopes[index] = 0

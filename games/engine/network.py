"""The evaluation: each seat's chance of winning from a state.

All weights are rows of one table, and every layer is a sum of rows. The first layer sums each
list of facts. The five gems' sums are pooled, and three dense layers follow, whose rows come last.
"""

import math
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import numba
import numpy as np

from games.engine import encoding as at
from games.engine.features import (
    FIRST_SEAT,
    LENGTHS,
    LISTS,
    LONGEST,
    NEAREST,
    TABLE,
    describe,
    rows_for,
)
from games.engine.jit import Bytes, FloatRows, Floats, IntRows, compiled
from games.engine.playing import result
from games.engine.vectors import WIDTH, add_active, sum_rows

WEIGHTS = Path(__file__).with_name("weights")
DENSE = 3
# The rows of `sums`. The first dense layer reads from GEM_TOTAL up to its own.
GEM_TOTAL, GEM_MOST, POOLED_TABLE, HIDDEN = LISTS, LISTS + 1, LISTS + 2, LISTS + 3 + at.MOST_SEATS


class _Network(NamedTuple):
    """The weights, and buffers for one evaluation. Training reads the buffers afterwards."""

    table: FloatRows
    facts: IntRows
    sums: FloatRows


_FLOATS, _INTS = numba.float32[:, ::1], numba.int64[:, ::1]
Network = Annotated[_Network, numba.types.NamedTuple([_FLOATS, _INTS, _FLOATS], _Network)]


def blank_rows(count: int) -> FloatRows:
    """Return rows of zeros aligned to a cache line, so that no vector load spans two lines."""
    room = np.zeros((count + 1) * WIDTH, np.float32)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + count * WIDTH].reshape(count, WIDTH)


def table_size(seats: int) -> int:
    return rows_for(seats) + (3 + seats + DENSE - 1) * WIDTH + DENSE


def network_of(weights: FloatRows) -> Network:
    table = blank_rows(len(weights))
    table[:] = weights
    return _Network(
        table,
        facts=np.zeros((NEAREST + 1, LONGEST), np.int64),
        sums=blank_rows(HIDDEN + DENSE),
    )


@cache
def _weights(seats: int) -> FloatRows:
    weights: FloatRows = np.load(WEIGHTS / f"{seats}.npy").astype(np.float32)
    return weights


def trained(seats: int) -> Network:
    return network_of(_weights(seats))


@compiled
def bias_row(rows: int, seats: int, layer: int) -> int:
    """Return the index of a dense layer's bias in a table of `rows` rows. Its weights follow."""
    return rows - (DENSE - layer) * (WIDTH + 1) - (0 if layer else (2 + seats) * WIDTH)


@compiled
def _dense(table: FloatRows, sums: FloatRows, seats: int) -> None:
    for layer in range(DENSE):
        row, out = bias_row(len(table), seats, layer), sums[HIDDEN + layer]
        for unit in range(WIDTH):
            out[unit] = table[row, unit]
        for block in range(1 if layer else 3 + seats):
            source = HIDDEN + layer - 1 if layer else GEM_TOTAL + block
            add_active(table, row + 1 + block * WIDTH, sums[source], out)


@compiled
def evaluate(net: Network, state: Bytes, chances: Floats) -> None:
    if state[at.OVER]:
        result(state, chances)
        return
    seats, sums, facts, zero = int(state[at.SEATS]), net.sums, net.facts, np.float32(0)
    describe(state, facts)
    for about in range(FIRST_SEAT + seats):
        target = about if about < TABLE else about - TABLE + POOLED_TABLE
        sum_rows(net.table, facts[about], facts[LENGTHS, about], sums[target])
    for unit in range(WIDTH):
        total = most = zero
        for gem in range(at.GEMS):
            active = max(zero, sums[gem, unit])
            total, most = total + active, max(most, active)
        sums[GEM_TOTAL, unit], sums[GEM_MOST, unit] = total, most
    _dense(net.table, sums, seats)
    odds, seat = 0.0, int(state[at.TO_MOVE])
    for turn in range(seats):
        chances[seat] = math.exp(min(max(sums[HIDDEN + DENSE - 1, turn], -30), 30))
        if state[at.HANDS + seat * at.HAND + at.STANDIN]:
            chances[seat] = 0.0
        odds += chances[seat]
        seat = seat + 1 if seat + 1 < seats else 0
    for seat in range(seats):
        chances[seat] /= odds

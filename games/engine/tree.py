"""The tree of a search, in flat arrays: a node is a state, and an edge is a move from it.

An edge leads to a node for each way in which its face-down cards have been turned up so far.
"""

from typing import Annotated, Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from games.engine import encoding as at
from games.engine.jit import ByteRows, FloatRows, Ints, records

KEPT = 16  # The moves that a node below the root keeps: those that look best.
_CHANCES = (np.float32, at.MOST_SEATS)
_COMMON = [
    ("glance", *_CHANCES),  # The network's evaluation, without search.
    ("value", *_CHANCES),  # The value after search.
    ("visits", np.int32),
    ("first", np.int32),  # A node's first edge, or an edge's newest node.
    ("count", np.int32),
]
NODE = np.dtype([*_COMMON, ("sibling", np.int32), ("draw", np.int32)], align=True)
EDGE = np.dtype(
    [*_COMMON, ("ways", np.int32), ("prior", np.float32), ("move", np.int64)], align=True
)
NODES, EDGES, RATED = range(3)


class _Tree(NamedTuple):
    states: ByteRows  # One for each node. The last row is scratch space.
    nodes: NDArray[Any]
    edges: NDArray[Any]
    used: Ints  # How many NODES and EDGES there are, and how many hands were RATED.
    moves: Ints
    path: Ints
    glances: FloatRows


_INTS = numba.int64[::1]
Tree = Annotated[
    _Tree,
    numba.types.NamedTuple(
        [numba.int8[:, ::1], records(NODE), records(EDGE), *[_INTS] * 3, numba.float32[:, ::1]],
        _Tree,
    ),
]


def empty_tree(nodes: int) -> Tree:
    return _Tree(
        states=np.zeros((nodes + 2, at.SIZE), np.int8),
        nodes=np.zeros(nodes + 1, NODE),
        edges=np.zeros(nodes * KEPT + at.MOST_MOVES, EDGE),
        used=np.zeros(3, np.int64),
        moves=np.zeros(at.MOST_MOVES, np.int64),
        path=np.zeros(2 * nodes + 2, np.int64),
        glances=np.zeros((at.MOST_MOVES, at.MOST_SEATS), np.float32),
    )

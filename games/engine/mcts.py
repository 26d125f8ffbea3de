"""Monte Carlo tree search, with the evaluation in place of playouts."""

import math
import random

from games.engine import encoding as at
from games.engine.jit import compiled
from games.engine.moves import legal
from games.engine.network import Network, evaluate
from games.engine.playing import candidates, face_down, play, turn_up
from games.engine.tree import EDGES, KEPT, NODES, RATED, Tree

CURIOSITY = 0.6  # The exploration constant: how readily a move that looks worse is tried.
GREED = 0.5  # The weight of the best move in a node's value. The mean has the rest.
WIDENING = 0.3  # Progressive widening: an edge tries about sqrt(WIDENING * visits) card draws.
SHARPNESS = 5.0  # A move's prior is its odds to this power.
HASTE = 0.0005  # Each turn pulls the chances this far towards even, so faster wins score higher.


@compiled
def _branch(net: Network, tree: Tree, index: int, count: int, keep: int) -> None:
    """Expand a node: rate the first `count` of `tree.moves`, and add edges for the best `keep`."""
    state, after, node, glances = (
        tree.states[index],
        tree.states[-1],
        tree.nodes[index],
        tree.glances,
    )
    seat, first, total, top = state[at.TO_MOVE], tree.used[EDGES], 0.0, 0.0
    for number in range(count):
        play(state, tree.moves[number], after)
        evaluate(net, after, glances[number])
    node["first"], node["count"] = first, min(count, keep)
    node["draw"] = random.getrandbits(20)
    tree.used[EDGES] += node["count"]
    tree.used[RATED] += count * state[at.SEATS]
    for place in range(node["count"]):
        best, edge = 0, tree.edges[first + place]
        for number in range(count):
            if glances[number, seat] > glances[best, seat]:
                best = number
        for other in range(at.MOST_SEATS):
            edge["glance"][other] = edge["value"][other] = glances[best, other]
        odds = (glances[best, seat] + 0.01) / (1.01 - glances[best, seat])
        top = max(top, odds)
        edge["move"], edge["prior"] = tree.moves[best], (odds / top) ** SHARPNESS + 0.02
        total += edge["prior"]
        glances[best, seat] = -1
    for place in range(node["count"]):
        tree.edges[first + place]["prior"] /= total


@compiled
def _sum_up_node(tree: Tree, index: int) -> None:
    """Set a node's value to a blend of its best edge and the visit-weighted mean of its edges."""
    node, state = tree.nodes[index], tree.states[index]
    seat, best, visits = state[at.TO_MOVE], node["first"], 0
    for number in range(node["first"], node["first"] + node["count"]):
        visits += tree.edges[number]["visits"]
        if tree.edges[number]["value"][seat] > tree.edges[best]["value"][seat]:
            best = number
    for other in range(state[at.SEATS]):
        top = total = float(tree.edges[best]["value"][other])
        for number in range(node["first"], node["first"] + node["count"]):
            total += tree.edges[number]["visits"] * tree.edges[number]["value"][other]
        value = GREED * top + (1 - GREED) * total / (visits + 1)
        node["value"][other] = value + HASTE * (1 / state[at.SEATS] - value)
    node["visits"] = visits + 1


@compiled
def _sum_up_edge(tree: Tree, number: int) -> None:
    """Set an edge's value to the mean of its nodes, and count the visit.

    While some draws are untried, the mean is corrected for how lucky the tried ones were.
    """
    edge = tree.edges[number]
    for seat in range(at.MOST_SEATS):
        value, luck, index = 0.0, 0.0, edge["first"]
        while index:
            value += tree.nodes[index]["value"][seat] / edge["count"]
            luck += (tree.nodes[index]["glance"][seat] - edge["glance"][seat]) / edge["count"]
            index = tree.nodes[index]["sibling"]
        doubt = min(max(6 * value * (1 - value), 0), 1) * (1 - edge["count"] / edge["ways"])
        edge["value"][seat] = min(max(value - doubt * luck, 0), 1)
    edge["visits"] += 1


@compiled
def _most_promising(tree: Tree, index: int) -> int:
    node, seat = tree.nodes[index], tree.states[index, at.TO_MOVE]
    own = node["value"][seat]
    urge = CURIOSITY * math.sqrt(node["visits"] * (own * (1 - own) + 0.005))
    best, chosen = -1.0, 0
    for number in range(node["first"], node["first"] + node["count"]):
        edge = tree.edges[number]
        promise = edge["value"][seat] + urge * edge["prior"] / (1 + edge["visits"])
        if promise > best:
            best, chosen = promise, number
    return chosen


@compiled
def _follow(net: Network, tree: Tree, index: int, number: int) -> int:
    """Return the node to visit along an edge.

    It is a new node, for another card draw, if WIDENING allows one. Otherwise it is the edge's
    least visited node.
    """
    edge, new = tree.edges[number], tree.used[NODES]
    if edge["count"] and (
        edge["count"] == edge["ways"] or edge["count"] ** 2 > WIDENING * edge["visits"]
    ):
        least = other = int(edge["first"])
        while other:
            if tree.nodes[other]["visits"] < tree.nodes[least]["visits"]:
                least = other
            other = tree.nodes[other]["sibling"]
        return least
    state, node = tree.states[new], tree.nodes[new]
    play(tree.states[index], edge["move"], state)
    # A node's moves meet the same draws in the same order, so that they are compared fairly.
    # The stride is a prime above any deck's size, so no card comes twice.
    ways, draw = 1, tree.nodes[index]["draw"] + 41 * edge["count"]
    while not state[at.OVER]:
        place = face_down(state)
        if not place:
            break
        choices = candidates(state, place)
        turn_up(state, place, draw if ways == 1 else random.getrandbits(20))
        ways = choices if ways == 1 else 1 << 20
    node["sibling"], edge["first"], edge["ways"] = edge["first"], new, ways
    edge["count"] += 1
    tree.used[NODES] += 1
    evaluate(net, state, tree.glances[0])
    for seat in range(at.MOST_SEATS):
        node["glance"][seat] = node["value"][seat] = tree.glances[0, seat]
    return int(new)


@compiled
def plant(net: Network, tree: Tree, count: int, seed: int) -> None:
    """Create the root from `tree.states[0]` and the first `count` of `tree.moves`."""
    random.seed(seed)
    tree.used[NODES] = 1
    _branch(net, tree, 0, count, count)
    _sum_up_node(tree, 0)


@compiled
def grow(net: Network, tree: Tree, visits: int, opening: int, seed: int) -> None:
    """Run `visits` iterations of the search, each of which adds at most one node.

    Each starts along the root's edge `opening`, or along the most promising edge if that is -1.
    """
    random.seed(seed + tree.nodes[0]["visits"] & 0xFFFFFFFF)
    for _ in range(visits):
        index = depth = 0
        while tree.nodes[index]["count"]:
            number = _most_promising(tree, index) if depth or opening < 0 else opening
            tree.path[depth], tree.path[depth + 1] = index, number
            index, depth = _follow(net, tree, index, number), depth + 2
        if tree.states[index, at.OVER]:
            tree.nodes[index]["visits"] += 1
        else:
            _branch(net, tree, index, legal(tree.states[index], False, tree.moves), KEPT)
            _sum_up_node(tree, index)
        for step in range(depth - 2, -1, -2):
            _sum_up_edge(tree, tree.path[step + 1])
            _sum_up_node(tree, tree.path[step])

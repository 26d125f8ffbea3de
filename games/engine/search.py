"""Search a view for the best move. The same view, seed and visits give the same answer."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games import rules
from games.engine import encoding, mcts, network, proof
from games.engine.tree import RATED, empty_tree
from games.rules import Move, View
from games.rules.tabletop import hand_on_turn, seat_on_turn

TRUSTED = 0.25  # A move's value counts once it has this share of the visits of the most visited.
STEPS = 25  # `choose` spends its visits in this many batches, and may stop after any of them.
# The hands evaluated in a typical visit. Where a visit takes more, `choose` makes fewer visits.
HANDS_A_VISIT = 70

Chances = tuple[float, ...]  # Of winning, by seat.


class Search:
    def __init__(self, view: View, seed: int, most_visits: int) -> None:
        self._view, self._seed, self._seats = view, seed % 2**32, encoding.seats_of(view)
        self._own = self._seats.index(seat_on_turn(view))
        self._moves: dict[int, Move] = {}
        for move in sorted(rules.legal_moves(view), key=lambda move: sum(move.returns)):
            self._moves.setdefault(encoding.code_of(view, move), move)
        self._net, self._tree = network.trained(len(self._seats)), empty_tree(most_visits)
        self._tree.states[0] = encoding.state_of(view)
        self._tree.moves[: len(self._moves)] = list(self._moves)
        mcts.plant(self._net, self._tree, len(self._moves), self._seed)
        self._edges: NDArray[Any] = self._tree.edges[: len(self._moves)]

    def grow(self, visits: int, move: Move | None = None) -> None:
        """Run more visits, all of them through `move` if it is given."""
        if self._tree.nodes[0]["visits"] + visits > len(self._tree.nodes):
            raise ValueError("The search has no room for so many visits.")
        opening = -1 if move is None else self._index(move)
        mcts.grow(self._net, self._tree, visits, opening, self._seed)

    @property
    def best(self) -> Move:
        visits = self._edges["visits"]
        values = np.where(visits >= TRUSTED * visits.max(), self._edges["value"][:, self._own], -1)
        return self._moves[self._edges["move"][values.argmax()]]

    def visits_left(self, budget: int) -> int:
        """Return the visits left in the budget, or 0 once no move can catch up with the best."""
        visits, best = self._edges["visits"], self._index(self.best)
        made = int(visits.sum())
        effort = max(int(self._tree.used[RATED]) / (made + 1) / HANDS_A_VISIT, 1)
        left = max(int(budget / effort) - made, 0)
        is_clear = len(visits) == 1 or visits[best] > np.delete(visits, best).max() + left
        return 0 if is_clear else left

    def visits(self, move: Move) -> int:
        return int(self._edges["visits"][self._index(move)])

    def chances(self, move: Move) -> Chances:
        values = self._edges["value"][self._index(move), : len(self._seats)]
        by_seat = dict(zip(self._seats, (values / values.sum()).tolist(), strict=True))
        return tuple(by_seat.get(seat, 0.0) for seat in range(len(self._view.hands)))

    def standing(self, move: Move) -> float:
        """Return the share of moves that the network rates no higher, or 1 for the best move."""
        glances = self._edges["glance"][:, self._own]
        index = self._index(move)
        return 1.0 if index == self._index(self.best) else float((glances <= glances[index]).mean())

    def _index(self, move: Move) -> int:
        return int(np.flatnonzero(self._edges["move"] == encoding.code_of(self._view, move))[0])


def choose(view: View, seed: int, visits: int) -> Move:
    if hand_on_turn(view).standin:
        view = _as_a_contender(view)
    if wins := proof.winning_now(view):
        return wins[0]
    search = Search(view, seed, visits)
    while left := search.visits_left(visits):
        search.grow(min(left, visits // STEPS + 1))
    return search.best


def _as_a_contender(view: View) -> View:
    """Clear the stand-in flags. A stand-in cannot win, so all its moves would look equal."""
    return replace(view, hands=tuple(hand._replace(standin=False) for hand in view.hands))

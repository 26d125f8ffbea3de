"""A tabu search that improves rounds by swapping two players at a time.

Its budget counts evaluated swaps, not seconds, so a seed gives the same result on any machine.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from tournaments.pairing.rounds import History, Pairs, Round

UNEVEN_BYES, APART, REPEAT, UNEVEN_TABLES = 10_000_000, 100_000, 100, 1
CANDIDATES = 48
TENURE = 3, 12


class Search:
    """The state of a search. Tables keep their sizes, and `cost` is 0 when every goal is met."""

    def __init__(
        self, rounds: Sequence[Round], size: int, history: History, apart: Pairs, rng: random.Random
    ) -> None:
        self.rng = rng
        self.groups = [[list(group) for group in each.groups] for each in rounds]
        self.where = [{p: group for group in groups for p in group} for groups in self.groups]
        self.players = list(self.where[0])
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.apart: dict[int, set[int]] = defaultdict(set)
        for (one, other), times in history.met.items():
            self.met[one][other] = self.met[other][one] = times
        for one, other in apart:
            self.apart[one].add(other)
            self.apart[other].add(one)
        # One kind of group is shared out evenly: byes if there are any, else tables of the odd
        # size. `odd` is its size, and `turns` counts how often each player is in it.
        self.odd = 1 if rounds[0].byes else 7 - size
        self.turns = Counter(history.byes if rounds[0].byes else history.odd_tables)
        self.uneven = UNEVEN_BYES if rounds[0].byes else UNEVEN_TABLES
        self.cost = 0
        self._count_in()

    def rounds(self) -> list[Round]:
        return [Round.of(groups) for groups in self.groups]

    def run(self, budget: int, pull: "Pull | None" = None) -> tuple[int, list[Round]]:
        """Search until the budget is spent. Return the lowest cost found, and its rounds."""
        best, frozen = (self.cost, self.rounds()), dict[tuple[int, int], int]()
        troubled: list[tuple[int, int]] = []
        steps = budget // min(len(self.players), CANDIDATES)
        for step in range(steps):
            if self.cost == 0 or not (troubled := troubled or self._troubled()):
                break
            at, one = troubled.pop()
            if not self._is_troubled(at, one):
                continue
            options = [
                (change, pull(self, at, one, other) if pull else 0, self.rng.random(), other)
                for change, other in self._changes(at, one)
                if frozen.get((at, other), 0) <= step or self.cost + change < best[0]
            ]
            change, *_, other = min(options, default=(APART, 0, 0, one))
            if change > 0 and (change >= APART or self.rng.random() > _uphill(change)):
                continue
            if change > 0 and self.cost < best[0]:
                best = self.cost, self.rounds()
            self.swap(at, one, other, change)
            frozen[at, one] = frozen[at, other] = step + self.rng.randint(*TENURE)
        return (self.cost, self.rounds()) if self.cost <= best[0] else best

    def change(self, at: int, one: int, other: int) -> int:
        """Return how much swapping these two players in round `at` would add to the cost."""
        here, there = self.where[at][one], self.where[at][other]
        mine, theirs, repeats = self.met[one], self.met[other], 0
        # Meeting a third time costs more than a second, which spreads the repeats that remain.
        for mate in here:
            if mate != one:
                repeats += theirs.get(mate, 0) - mine[mate] + 1
        for mate in there:
            if mate != other:
                repeats += mine.get(mate, 0) - theirs[mate] + 1
        change = REPEAT * repeats
        if len(here) != len(there):
            gain = 1 if len(there) == self.odd else -1
            change += self._evenness(one, gain) + self._evenness(other, -gain)
        if self.apart:
            change += self._parting(one, other, here, there) + self._parting(
                other, one, there, here
            )
        return change

    def swap(self, at: int, one: int, other: int, change: int) -> None:
        where = self.where[at]
        here, there = where[one], where[other]
        for leaver, comer, group in ((one, other, here), (other, one, there)):
            group.remove(leaver)
            for mate in group:
                self._meet(leaver, mate, -1)
                self._meet(comer, mate, 1)
            group.append(comer)
            where[comer] = group
            if len(group) == self.odd:
                self.turns[leaver] -= 1
                self.turns[comer] += 1
        self.cost += change

    def _count_in(self) -> None:
        for group in (group for groups in self.groups for group in groups):
            for one, other in combinations(group, 2):
                self.cost += REPEAT * self.met[one][other]
                self.cost += APART * (other in self.apart.get(one, ()))
                self._meet(one, other, 1)
            if len(group) == self.odd:
                self.turns.update(group)
        total = sum(self.turns[player] for player in self.players)
        self.fewest, self.most = total // len(self.players), -(-total // len(self.players))
        self.cost += sum(self._uneven(self.turns[player]) for player in self.players)

    def _meet(self, one: int, other: int, times: int) -> None:
        self.met[one][other] += times
        self.met[other][one] += times

    def _uneven(self, turns: int) -> int:
        return self.uneven * max(self.fewest - turns, turns - self.most, 0) ** 2

    def _evenness(self, player: int, gain: int) -> int:
        return self._uneven(self.turns[player] + gain) - self._uneven(self.turns[player])

    def _parting(self, mover: int, replaced: int, old: list[int], new: list[int]) -> int:
        if not (family := self.apart.get(mover)):
            return 0
        return APART * (len(family.intersection(new) - {replaced}) - len(family.intersection(old)))

    def _is_troubled(self, at: int, player: int) -> bool:
        group, met, turns = self.where[at][player], self.met[player], self.turns[player]
        if turns > self.most if len(group) == self.odd else turns < self.fewest:
            return True
        family = self.apart.get(player, ())
        return any(met[mate] > 1 or mate in family for mate in group)

    def _troubled(self) -> list[tuple[int, int]]:
        places = ((at, player) for at in range(len(self.groups)) for player in self.players)
        found = [place for place in places if self._is_troubled(*place)]
        self.rng.shuffle(found)
        return found

    def _changes(self, at: int, one: int) -> list[tuple[int, int]]:
        others, own = self.players, self.where[at][one]
        # Sample the candidates. Half are nearby, which in a Swiss round means in the standings.
        if len(others) > CANDIDATES:
            first = max(others.index(one) - CANDIDATES // 4, 0)
            others = others[first : first + CANDIDATES // 2]
            others += self.rng.sample(self.players, CANDIDATES // 2)
        return [(self.change(at, one, other), other) for other in others if other not in own]


def _uphill(change: int) -> float:
    """Return the probability of accepting a swap that raises the cost by `change`."""
    return 0.3 if change < REPEAT // 2 else 0.03 if change < REPEAT * 3 // 2 else 0.001


class Pull:
    """A secondary goal for a single round: players who are close in the standings sit together."""

    REACH = 12

    def __init__(self, position: Mapping[int, int]) -> None:
        self.position = position

    def __call__(self, search: Search, at: int, one: int, other: int) -> int:
        """Return how much the swap would add to the squared distances within tables."""
        position, change = self.position, 0
        for leaver, comer in ((one, other), (other, one)):
            for mate in search.where[at][leaver]:
                if mate != leaver:
                    change += (position[comer] - position[mate]) ** 2
                    change -= (position[leaver] - position[mate]) ** 2
        return change

    def tighten(self, search: Search) -> None:
        """Make every swap of nearby players that helps this goal and does not raise the cost."""
        order, where = sorted(search.players, key=self.position.__getitem__), search.where[0]
        near = [(p, q) for i, p in enumerate(order) for q in order[i + 1 : i + 1 + self.REACH]]
        for _ in range(4):
            for one, other in near:
                helps = where[one] is not where[other] and self(search, 0, one, other) < 0
                if helps and (change := search.change(0, one, other)) <= 0:
                    search.swap(0, one, other, change)

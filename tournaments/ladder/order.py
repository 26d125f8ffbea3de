"""The order of a ladder is never edited. It is replayed from what happened."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Join:
    entry: int
    rung: int | None = None  # Or else the bottom.


@dataclass(frozen=True)
class Withdraw:
    entry: int


@dataclass(frozen=True)
class Return:
    """An entry that left takes up the place that it kept. Whoever has passed it stays above."""

    entry: int


@dataclass(frozen=True)
class Move:
    """An organizer put an entry on a rung."""

    entry: int
    rung: int


@dataclass(frozen=True)
class Climb:
    """A challenger won. If the defender wins, nothing changes."""

    challenger: int
    defender: int


@dataclass(frozen=True)
class Swap:
    """Those who played share out the rungs that they held, by their places."""

    places: Mapping[int, int]


Step = Join | Withdraw | Return | Move | Climb | Swap


class Order:
    """Whoever has left keeps a place that is no rung, so that beating them still counts."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._places: list[int] = []
        self._gone: set[int] = set()
        for step in steps:
            self.take(step)

    def rungs(self) -> dict[int, int]:
        """The rung of each entry, counted from 1, top first."""
        present = (entry for entry in self._places if entry not in self._gone)
        return {entry: rung for rung, entry in enumerate(present, 1)}

    def take(self, step: Step) -> None:
        match step:
            case Join(entry, rung):
                if entry in self._gone:
                    self._gone.remove(entry)
                    self._places.remove(entry)
                self._put(entry, rung)
            case Withdraw(entry):
                self._gone.add(entry)
            case Return(entry):
                self._gone.discard(entry)
            case Move(entry, rung):
                self._places.remove(entry)
                self._put(entry, rung)
            case Climb(challenger, defender):
                with suppress(ValueError):  # One of them was not on the ladder then.
                    start, goal = self._places.index(challenger), self._places.index(defender)
                    self._places.insert(min(start, goal), self._places.pop(start))
            case Swap(places):
                held = sorted(self._places.index(e) for e in places if e in self._places)
                placed = sorted((self._places[at] for at in held), key=places.__getitem__)
                for at, entry in zip(held, placed, strict=True):
                    self._places[at] = entry

    def _put(self, entry: int, rung: int | None) -> None:
        holders = list(self.rungs())[rung - 1 : rung] if rung else []
        self._places.insert(self._places.index(holders[0]) if holders else len(self._places), entry)


def replay(steps: Iterable[Step]) -> dict[int, int]:
    """The rung of each entry, counted from 1, top first."""
    return Order(steps).rungs()

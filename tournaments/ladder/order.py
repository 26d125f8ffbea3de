"""Computing a ladder's order by replaying its steps. The order itself is never edited."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Join:
    entry: int
    rung: int | None = None  # None means the bottom.


@dataclass(frozen=True)
class Withdraw:
    entry: int


@dataclass(frozen=True)
class Return:
    """A player who left gets their old place back. Whoever has passed them stays above."""

    entry: int


@dataclass(frozen=True)
class Move:
    """An organizer put an entry on a rung."""

    entry: int
    rung: int


@dataclass(frozen=True)
class Climb:
    """A challenger won, and takes the defender's rung. A defender's win needs no step."""

    challenger: int
    defender: int


@dataclass(frozen=True)
class Swap:
    """The players of a table redistribute their rungs in the order of their places."""

    places: Mapping[int, int]


Step = Join | Withdraw | Return | Move | Climb | Swap


class Order:
    """The order after some steps.

    A player who has left keeps a hidden place, so a win against them still moves the winner up.
    """

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._places: list[int] = []
        self._gone: set[int] = set()
        for step in steps:
            self.take(step)

    def rungs(self) -> dict[int, int]:
        """Return the rung of each entry, counted from 1, top first."""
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
    """Return the rung of each entry after these steps, counted from 1, top first."""
    return Order(steps).rungs()

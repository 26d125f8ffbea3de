"""The order of a ladder is never edited. It is replayed from what happened."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Join:
    entry: int
    rung: int | None = None  # Or else the bottom.


@dataclass(frozen=True)
class Withdraw:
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


Step = Join | Withdraw | Move | Climb | Swap


def replay(steps: Iterable[Step]) -> dict[int, int]:
    """The rung of each entry, counted from 1, top first."""
    order: list[int] = []
    for step in steps:
        _take(order, step)
    return {entry: rung for rung, entry in enumerate(order, 1)}


def unfold(steps: Iterable[Step]) -> Iterator[dict[int, int]]:
    """The rungs after each step."""
    order: list[int] = []
    for step in steps:
        _take(order, step)
        yield {entry: rung for rung, entry in enumerate(order, 1)}


def _take(order: list[int], step: Step) -> None:
    match step:
        case Join(entry, rung):
            order.insert(rung - 1 if rung else len(order), entry)
        case Withdraw(entry):
            order.remove(entry)
        case Move(entry, rung):
            order.remove(entry)
            order.insert(rung - 1, entry)
        case Climb(challenger, defender):
            _climb(order, challenger, defender)
        case Swap(places):
            held = sorted(order.index(entry) for entry in places if entry in order)
            placed = sorted((order[index] for index in held), key=places.__getitem__)
            for index, entry in zip(held, placed, strict=True):
                order[index] = entry


def _climb(order: list[int], challenger: int, defender: int) -> None:
    try:
        start, goal = order.index(challenger), order.index(defender)
    except ValueError:  # One of them left the ladder while they played.
        return
    if goal < start:
        order.insert(goal, order.pop(start))

"""The order of a ladder is never edited. It is replayed from what happened."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Join:
    entry: int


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
    """A challenger won. No other result changes the order."""

    challenger: int
    defender: int


Step = Join | Withdraw | Move | Climb


def replay(steps: Iterable[Step]) -> dict[int, int]:
    """The rung of each entry, counted from 1, top first."""
    order: list[int] = []
    for step in steps:
        match step:
            case Join(entry):
                order.append(entry)
            case Withdraw(entry):
                order.remove(entry)
            case Move(entry, rung):
                order.remove(entry)
                order.insert(rung - 1, entry)
            case Climb(challenger, defender):
                _climb(order, challenger, defender)
    return {entry: rung for rung, entry in enumerate(order, 1)}


def _climb(order: list[int], challenger: int, defender: int) -> None:
    try:
        start, goal = order.index(challenger), order.index(defender)
    except ValueError:  # One of them left the ladder while they played.
        return
    if goal < start:
        order.insert(goal, order.pop(start))

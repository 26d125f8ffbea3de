"""The entries of a game's log: moves, and `leave`, `standin` and `end`, which are not moves."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.deal import Deal
from games.rules.leaving import leave, stand_in, stop
from games.rules.moves import Move
from games.rules.notation import write_move
from games.rules.position import Position
from games.rules.reading import read_move
from games.rules.turns import play


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class StandIn:
    seat: int


@dataclass(frozen=True, slots=True)
class End:
    pass


Entry = Move | Leave | StandIn | End

DIGITS = frozenset("0123456789")


def read_entry(text: str) -> Entry:
    match text.lower().split():
        case ["leave", seat] if seat in DIGITS:
            return Leave(int(seat))
        case ["standin", seat] if seat in DIGITS:
            return StandIn(int(seat))
        case ["end"]:
            return End()
        case _:
            return read_move(text)


def write_entry(entry: Entry) -> str:
    match entry:
        case Leave(seat):
            return f"leave {seat}"
        case StandIn(seat):
            return f"standin {seat}"
        case End():
            return "end"
        case Move():
            return write_move(entry)


def apply(position: Position, entry: Entry) -> Position:
    match entry:
        case Leave(seat):
            return leave(position, seat)
        case StandIn(seat):
            return stand_in(position, seat)
        case End():
            return stop(position)
        case Move():
            return play(position, entry)


def replay(deal: Deal, players: int, entries: Iterable[str]) -> Position:
    position = Position.opening(deal, players)
    for text in entries:
        position = apply(position, read_entry(text))
    return position

"""Listing the pairing goals that a round misses, whether it was paired or set by hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tournaments.pairing.rounds import History, Pairs, Round, is_odd_one, pairs_at


class Kind(StrEnum):
    NOT_APART = auto()
    REPEAT = auto()
    UNEVEN_BYES = auto()
    UNEVEN_TABLES = auto()
    FAR_IN_STANDINGS = auto()
    UNEVEN_FIRST_SEAT = auto()


class Compromise(NamedTuple):
    kind: Kind
    players: tuple[int, ...]


def compromises(
    this: Round,
    played: Sequence[Round],
    size: int,
    *,
    apart: Pairs = (),
    ranked: Sequence[int] | None = None,
    later: Sequence[Round] = (),
) -> list[Compromise]:
    """Return the goals that `this` round misses, the most serious first.

    Byes, table sizes and first seats are counted over the whole schedule, including `later` rounds.
    """
    so_far, in_all = History([*played, this], size), History([*played, this, *later], size)
    pairs = list(dict.fromkeys(pairs_at(this.tables)))
    present = {player for group in this.groups for player in group}
    rank = {player: index for index, player in enumerate(ranked or ())}

    def ahead(players: Iterable[int], turns: Counter[int]) -> list[tuple[int, ...]]:
        fewest = min((turns[player] for player in present), default=0)
        return [(player,) for player in dict.fromkeys(players) if turns[player] > fewest + 1]

    def is_spread(table: Sequence[int]) -> bool:
        ranks = [rank[player] for player in table if player in rank]
        return max(ranks, default=0) - min(ranks, default=0) >= 2 * size

    at_odd_tables = (p for table in this.tables if is_odd_one(table, size) for p in table)
    found: dict[Kind, Iterable[Iterable[int]]] = {
        Kind.NOT_APART: (sorted(pair) for pair in pairs if pair in apart),
        Kind.REPEAT: (sorted(pair) for pair in pairs if so_far.met[pair] > 1),
        Kind.UNEVEN_BYES: ahead(this.byes, in_all.byes),
        Kind.UNEVEN_TABLES: ahead(at_odd_tables, in_all.odd_tables),
        Kind.FAR_IN_STANDINGS: (table for table in this.tables if is_spread(table)),
        Kind.UNEVEN_FIRST_SEAT: ahead((table[0] for table in this.tables), in_all.seats[0]),
    }
    return [Compromise(kind, tuple(each)) for kind, cases in found.items() for each in cases]

"""The fairness check that every schedule passes, however it was made."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tournaments.pairing.rounds import Round


class FlawKind(StrEnum):
    TWO_TABLES = auto()  # Or a table and a bye, in one round.
    MIXED_DIVISIONS = auto()
    FEWER_GAMES = auto()


class Flaw(NamedTuple):
    kind: FlawKind
    players: tuple[int, ...]


def flaws(
    rounds: Sequence[Round], divisions: Sequence[Collection[int]], *, leavers: int = 0
) -> list[Flaw]:
    """Return everything that is unfair about these rounds.

    `divisions` lists the active players of each division. A bye makes up for one missing game,
    since an odd number of players may need that, and for one more for each player who has left.
    """
    return [
        *_two_tables(rounds),
        *_mixed_divisions(rounds, divisions),
        *_fewer_games(rounds, divisions, 1 + leavers),
    ]


def count_games(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(player for each in rounds for table in each.tables for player in table)


def count_byes(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(player for each in rounds for player in each.byes)


def _two_tables(rounds: Sequence[Round]) -> Iterator[Flaw]:
    for each in rounds:
        seats = Counter(player for group in each.groups for player in group)
        yield from (Flaw(FlawKind.TWO_TABLES, (player,)) for player in seats if seats[player] > 1)


def _mixed_divisions(
    rounds: Sequence[Round], divisions: Sequence[Collection[int]]
) -> Iterator[Flaw]:
    division_of = {player: at for at, division in enumerate(divisions) for player in division}
    for table in (table for each in rounds for table in each.tables):
        if len({division_of[player] for player in table if player in division_of}) > 1:
            yield Flaw(FlawKind.MIXED_DIVISIONS, table)


def _fewer_games(
    rounds: Sequence[Round], divisions: Sequence[Collection[int]], most_byes: int
) -> Iterator[Flaw]:
    games, byes = count_games(rounds), count_byes(rounds)
    for division in divisions:
        most = max((games[player] for player in division), default=0)
        for player in division:
            if games[player] + min(byes[player], most_byes) < most:
                yield Flaw(FlawKind.FEWER_GAMES, (player,))

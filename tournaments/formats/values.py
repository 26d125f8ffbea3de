"""What a format is given, and what it answers. Players are the ids of their entries."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from tournaments import pairing, scoring
from tournaments.ladder import Limits

Tables = Sequence[Sequence[int]]


class Rules(NamedTuple):
    """A season's settings. A format reads only those that it lists."""

    table_size: int = 4
    planned_rounds: int | None = None
    all_at_once: bool = False
    in_person: bool = False
    every_bye_scores: bool = False
    cut: int = 0
    advance: int = 1
    division_size: int = 8
    promoted: int = 2
    self_pairing: bool = False
    limits: Limits = Limits()
    tie_breaks: Sequence[str] = tuple(scoring.BY_NAME)
    seed: int = 0


class Entrant(NamedTuple):
    """Someone who has been let in. They may have left since."""

    id: int
    division: int | None
    is_active: bool
    has_played: bool  # Or has had a bye.
    is_moved: bool = False  # An organizer has chosen their division.


class Outline(NamedTuple):
    is_knockout: bool
    is_opened: bool
    is_extra: bool = False


class Leg(NamedTuple):
    """A knockout round that has opened."""

    seeds: Sequence[int]
    matches: Sequence[scoring.Match]


class Free(NamedTuple):
    """Someone on a ladder who has no game."""

    id: int
    rung: int
    idle_for: timedelta


class Season(Protocol):
    """A season as it stands. Each part is read only if it is asked for."""

    @property
    def has_started(self) -> bool: ...
    @property
    def is_closed(self) -> bool: ...
    @property
    def is_played_out(self) -> bool:
        """Whether it was found to have no game left, before the change in hand."""

    @property
    def awaited_divisions(self) -> Sequence[int]:
        """The division of each player who has one and has not answered yet."""

    @property
    def unplayed_tables(self) -> Collection[tuple[int, ...]]:
        """Those of the opened rounds that have neither a move nor a result."""

    @property
    def entrants(self) -> Sequence[Entrant]:
        """By seed."""

    @property
    def households(self) -> pairing.Pairs: ...
    @property
    def outlines(self) -> Sequence[Outline]:
        """Of every round, also those to come."""

    @property
    def seatings(self) -> Sequence[pairing.Round]:
        """Of the same rounds."""

    @property
    def legs(self) -> Sequence[Leg]: ...
    @property
    def rungs(self) -> Mapping[int, int]: ...
    @property
    def away(self) -> set[int]: ...
    @property
    def free(self) -> Sequence[Free]: ...
    @property
    def recent_companies(self) -> Sequence[frozenset[int]]:
        """Who sat together too lately to do so again."""

    def byes(self, *, knockout: bool) -> Counter[int]:
        """In the opened rounds. With `knockout`, its rounds count too."""

    def tallies(
        self, players: Sequence[int], *, knockout: bool, byes: Iterable[int] = ()
    ) -> dict[int, scoring.Tally]:
        """With `knockout`, its games count too. `byes` has a player once for each that scores."""

    def settlements(self, *, in_knockout: bool) -> list[scoring.Criterion]:
        """The play-offs and lots from before the knockout began, or from after."""


class Ranking(NamedTuple):
    order: list[scoring.Ranked]
    tallies: dict[int, scoring.Tally]


class Paired(NamedTuple):
    round: pairing.Round
    seeds: Sequence[int] = ()
    to_final: int | None = None  # In a knockout, the rounds left with this one.
    is_extra: bool = False  # It holds games that the planned rounds have no room for.


class FreeSeat(NamedTuple):
    """A place for latecomers in a round that has opened."""

    round: int  # An index into the season's rounds.
    table: tuple[int, ...]  # Those whom they join. Empty for a new table.
    players: tuple[int, ...]


class Misplaced(NamedTuple):
    """Who went on to a knockout round and by the results should not have, and who should."""

    ousted: Sequence[int] = ()
    incoming: Sequence[int] = ()
    is_tied: bool = False  # A tie must be settled before it is known who comes in.

    def __bool__(self) -> bool:
        return bool(self.ousted or self.incoming)


class Fate(StrEnum):
    """What a place leads to, beside the title."""

    UP = auto()
    DOWN = auto()
    THROUGH = auto()


class Stake(StrEnum):
    """What hangs on a tie."""

    TITLE = auto()
    DIVISION = auto()
    KNOCKOUT = auto()


class Tie(NamedTuple):
    rank: int
    players: list[int]
    stake: Stake | None


class Waits(StrEnum):
    """Why a player has no game."""

    TOO_FEW = auto()
    NO_COMPANY = auto()
    TOO_LATE = auto()
    ALONE = auto()


class Seating(NamedTuple):
    """Tables that start at once, outside the pairing of rounds."""

    tables: Tables = ()
    waiting: Mapping[int, Waits] = {}

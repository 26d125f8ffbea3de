"""The arguments and return types of formats. Players are the ids of their entries."""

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
    """A player who has been admitted. They may have left since."""

    id: int
    division: int | None
    is_active: bool
    has_played: bool  # Has had a table or a bye in an opened round, or has a result.
    is_moved: bool = False  # An organizer has chosen their division.


class Outline(NamedTuple):
    """What kind of round a round is, without its tables."""

    is_knockout: bool
    is_opened: bool
    is_extra: bool = False


class Leg(NamedTuple):
    """A knockout round that has opened."""

    seeds: Sequence[int]
    matches: Sequence[scoring.Match]


class Free(NamedTuple):
    """A ladder player who has no game."""

    id: int
    rung: int
    idle_for: timedelta


class Season(Protocol):
    """The current state of a season. `selectors.seasons.StoredSeason` loads each part on demand."""

    @property
    def has_started(self) -> bool: ...
    @property
    def is_closed(self) -> bool: ...
    @property
    def is_played_out(self) -> bool:
        """Whether the stored stage says that all games are played, before the current change."""

    @property
    def awaited_divisions(self) -> Sequence[int]:
        """The division of each invited player who has one and has not answered yet."""

    @property
    def unplayed_tables(self) -> Collection[tuple[int, ...]]:
        """The tables of opened rounds that have neither a move nor a result."""

    @property
    def entrants(self) -> Sequence[Entrant]:
        """The admitted players, in the order of their seeds."""

    @property
    def households(self) -> pairing.Pairs: ...
    @property
    def outlines(self) -> Sequence[Outline]:
        """The outline of every round, including those that have not opened."""

    @property
    def seatings(self) -> Sequence[pairing.Round]:
        """The tables and byes of every round, in the order of `outlines`."""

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
        """The players of each ladder table that ended too recently for a rematch."""

    def byes(self, *, knockout: bool) -> Counter[int]:
        """Count each player's byes in opened rounds. With `knockout`, include knockout rounds."""

    def tallies(
        self, players: Sequence[int], *, knockout: bool, byes: Iterable[int] = ()
    ) -> dict[int, scoring.Tally]:
        """Return each player's totals. With `knockout`, include knockout games.

        `byes` lists a player once for each bye that earns points.
        """

    def settlements(self, *, in_knockout: bool) -> list[scoring.Criterion]:
        """Return the play-offs and lots as tie-breaks: from the knockout, or from before it."""


class Ranking(NamedTuple):
    order: list[scoring.Ranked]
    tallies: dict[int, scoring.Tally]


class Paired(NamedTuple):
    """A round that a format has paired, ready to be stored."""

    round: pairing.Round
    seeds: Sequence[int] = ()
    to_final: int | None = None  # In a knockout, the rounds left including this one.
    is_extra: bool = False  # It holds games that the planned rounds have no room for.


class FreeSeat(NamedTuple):
    """Seats for late joiners in a round that has opened."""

    round: int  # An index into the season's rounds.
    table: tuple[int, ...]  # The players who sit there already. Empty for a new table.
    players: tuple[int, ...]


class Misplaced(NamedTuple):
    """Who is in a knockout round but should not be (`ousted`), and who should be (`incoming`)."""

    ousted: Sequence[int] = ()
    incoming: Sequence[int] = ()
    is_tied: bool = False  # A tie must be settled before it is known who comes in.

    def __bool__(self) -> bool:
        return bool(self.ousted or self.incoming)


class Advancement(StrEnum):
    """What a place in the standings leads to: promotion, relegation or the knockout."""

    UP = auto()
    DOWN = auto()
    THROUGH = auto()


class Stake(StrEnum):
    """What depends on a tie."""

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
    """Ladder tables that start now, and why each other free player must wait."""

    tables: Tables = ()
    waiting: Mapping[int, Waits] = {}

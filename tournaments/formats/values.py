"""The arguments and return types of formats. Players are the ids of their entries."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple, Protocol

from tournaments import pairing, scoring
from tournaments.ladder import Limits

Tables = Sequence[Sequence[int]]
USUAL_TIE_BREAKS = tuple(each.name for each in scoring.TIE_BREAKS)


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
    tie_breaks: Sequence[str] = USUAL_TIE_BREAKS
    rank_by_wins: bool = False
    phases: Sequence[Mapping[str, Any]] = ()  # Each has the fields of a `Phase`.
    carry_over: bool = False
    min_players: int = 2
    match_games: int = 1
    two_at_once: bool = False
    seed: int = 0


class Phase(NamedTuple):
    """One phase of heats. All but the last have `advance` or `winners_advance`."""

    games: int  # For each player.
    advance: int | None = None
    table_size: int | None = None  # If it differs from the season's.
    winners_advance: bool = False  # As many advance as there are tables.
    guaranteed_wins: int | None = None  # Whoever has so many wins advances, even beyond `advance`.
    larger_fields: Sequence[int] = ()  # The field is then filled up to the next of these sizes.


class PhasePlan(NamedTuple):
    """The size that a phase has, or is expected to have."""

    number: int
    to_final: int | None  # 1 if it is the final, 2 for the semi-finals, and so on.
    players: int
    games: int  # For each player.
    table_sizes: Sequence[int]  # In each round.


class Entrant(NamedTuple):
    """A player who has been admitted. They may have left since."""

    id: int
    division: int | None
    is_active: bool
    has_played: bool  # Has had a table or a bye in an opened round, or has a result.
    is_moved: bool = False  # An organizer has chosen their division.
    is_present: bool = True  # For the next round of heats in person.


class Outline(NamedTuple):
    """What kind of round a round is, without its tables."""

    is_knockout: bool
    is_opened: bool
    is_extra: bool = False
    match_game: int = 1  # Above 1, it repeats the pairings of an earlier round.
    phase: int | None = None
    seeds: Sequence[int] = ()
    absent: Collection[int] = ()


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
    def replaceable(self) -> Sequence[int]:
        """Those who qualified for the latest phase, and left before their games really began."""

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
        self,
        players: Sequence[int],
        *,
        knockout: bool,
        byes: Iterable[int] = (),
        phases: Collection[int] = (),
    ) -> dict[int, scoring.Tally]:
        """Return each player's totals. With `knockout`, include knockout games.

        `byes` lists a player once for each bye that earns points. With `phases`, only their games
        and penalties count.
        """

    def settlements(
        self, *, in_knockout: bool, phase: int | None = None
    ) -> list[scoring.Criterion]:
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
    phase: int | None = None
    heat: int | None = None  # Its number in the phase, if those rounds follow each other.
    absent: Sequence[int] = ()


class FreeSeat(NamedTuple):
    """Seats for late joiners in a round that has opened."""

    round: int  # An index into the season's rounds.
    table: tuple[int, ...]  # The players who sit there already. Empty for a new table.
    players: tuple[int, ...]


class Misplaced(NamedTuple):
    """Who has passed a cut but should not have (`ousted`), and who should have (`incoming`)."""

    ousted: Sequence[int] = ()
    incoming: Sequence[int] = ()
    is_tied: bool = False  # A tie must be settled before it is known who comes in.

    def __bool__(self) -> bool:
        return bool(self.ousted or self.incoming)


class Advancement(StrEnum):
    """What a place in the standings leads to: promotion, relegation or passing a cut."""

    UP = auto()
    DOWN = auto()
    THROUGH = auto()


class Stake(StrEnum):
    """What depends on a tie."""

    TITLE = auto()
    DIVISION = auto()
    CUT = auto()  # A place in the knockout, its next round, or the next phase.
    VACANCY = auto()  # The place of a qualifier who has left.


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

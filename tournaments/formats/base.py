"""What every format answers, with the answers that most of them share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from tournaments import pairing, scoring
from tournaments.formats.values import (
    Fate,
    FreeSeat,
    Misplaced,
    Paired,
    Ranking,
    Rules,
    Season,
    Seating,
    Stake,
    Tables,
    Tie,
    Waits,
)


class Format(ABC):
    name: ClassVar[str]
    label: ClassVar[StrOrPromise]
    settings: ClassVar[tuple[str, ...]]  # Beside those that every season has.
    labels: ClassVar[Mapping[str, StrOrPromise]] = {}  # Its own words for some of them.
    has_rounds: ClassVar[bool] = True  # Or else rungs, which games move at any time.
    lists_rounds: ClassVar[bool] = False  # In advance, so they are paired again for a new field.
    follows_standings: ClassVar[bool] = False  # In pairing.
    counts_knockout: ClassVar[bool] = False  # Or else the points stand still after the cut.
    has_cross_table: ClassVar[bool] = True
    do_not_call_in_templates = True

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    # Settings and wording

    @classmethod
    def defaults(cls, table_size: int | None = None) -> dict[str, Any]:
        """Where they differ from the models' own."""
        return {"table_size": table_size or 4}

    @classmethod
    def for_games(cls, games: int) -> dict[str, Any]:
        """The settings that give each player about so many."""
        return {"planned_rounds": games}

    def flaw(self) -> str | None:
        """Why these settings make no sense, if they do not."""
        if self.rules.all_at_once and "all_at_once" not in self.settings:
            return _("In this format the games cannot all be played at once.")
        if self.rules.cut and "cut" not in self.settings:
            return _("This format has no cut to a knockout.")
        return _("A knockout needs at least two players.") if self.rules.cut == 1 else None

    def unused(self) -> tuple[str, ...]:
        """Those of its settings that the others leave without effect."""
        return ()

    @abstractmethod
    def describe(self) -> str:
        """For a player who is invited."""

    def division_name(self, number: int) -> str:
        return _("Division %(number)s") % {"number": number}

    @property
    def has_knockout(self) -> bool:
        return False

    @property
    def takes_challenges(self) -> bool:
        return False

    # Pairing

    def divide(self, season: Season) -> dict[int, int]:
        """The division that each active player would start in. Empty if all play each other."""
        return {}

    def divide_by_tables(self, season: Season, tables: Tables, draft: Tables) -> dict[int, int]:
        """Who changes their division, and to which, if these tables replace the first draft."""
        return {}

    def rivals(self, season: Season) -> list[list[int]]:
        """The active players, in lists of those who compete for the same places."""
        return [active(season)]

    def can_start(self, season: Season) -> bool:
        return any(len(each) > 1 for each in self.rivals(season))

    def field(self, season: Season) -> list[int]:
        """Who plays in the next round, the best first."""
        return active(season)

    def is_played_out(self, season: Season) -> bool:
        """Whether no round follows those that have opened."""
        return False

    def is_over(self, season: Season) -> bool:
        """Whether it has closed, or would close with no further round."""
        return season.is_closed or self.is_played_out(season)

    def can_go_on(self, season: Season) -> bool:
        """Whether an organizer may publish another round."""
        return False

    def is_knockout_next(self, season: Season) -> bool:
        return False

    def pair(self, season: Season) -> list[Paired]:
        """The next round, or all of them if they are listed in advance."""
        return []

    def replan(self, season: Season, before: Sequence[pairing.Round]) -> list[Paired]:
        """The listed rounds that are lacking, as far as can be like those that they replace."""
        return []

    def set_by_hand(self, season: Season, round_: pairing.Round) -> Paired:
        return Paired(round_, self.field(season))

    def seat_free(self, season: Season, *, is_opening: bool) -> Seating:
        """Tables for those who have no game."""
        return Seating()

    def games_to_come(self, season: Season) -> list[int]:
        """About how many, in each stretch of games that has not begun and waits for the last."""
        return []

    def games_kept_going(self, season: Season) -> int:
        """About how many at once, where a new game follows each that ends."""
        return 0

    # Coming and going

    def is_open(self, season: Season) -> bool:
        """Whether anyone can still join."""
        return True

    def division_for_latecomer(self, season: Season) -> int | None:
        return max(filter(None, (each.division for each in season.entrants)), default=None)

    def free_seats(self, season: Season, latecomers: Sequence[int]) -> list[FreeSeat]:
        return []

    def catch_up(self, season: Season, latecomers: Sequence[int]) -> list[pairing.Round]:
        """Extra rounds for the games that no free seat and no round to come gives them."""
        return []

    def why_no_game(self, season: Season, player: int) -> Waits | None:
        """For a latecomer without a table. None if they will be paired in a later round."""
        return None

    def owed_byes(self, season: Season) -> list[int]:
        """Each player, once for each round that they missed and that is to count as a bye."""
        return []

    def on_departure(self, table: Sequence[int], playing: Collection[int]) -> Sequence[int]:
        """What is left of a table that has not begun. One player alone has a bye."""
        return [player for player in table if player in playing]

    def misplaced(self, season: Season, leg: int, leaver: int | None = None) -> Misplaced:
        """In that knockout round. A `leaver` gives up their place in it."""
        return Misplaced()

    # Ranking

    @abstractmethod
    def rank(self, season: Season) -> Ranking: ...

    def shows_divisions(self, season: Season) -> bool:
        """Whether the ranking goes division by division."""
        return False

    def group_tables(self, season: Season) -> Ranking | None:
        """The order within each group, once the ranking no longer shows it."""
        return None

    def tied_for_next_round(self, season: Season) -> list[list[int]]:
        """Those who are level at a knockout table that was not played out."""
        return []

    def fates(self, season: Season, order: Sequence[scoring.Ranked]) -> dict[int, Fate]:
        return {}

    def ties(self, season: Season, order: Sequence[scoring.Ranked]) -> list[Tie]:
        fates, playing = self.fates(season, order), set(active(season))
        is_decisive = self.is_over(season) or not self.has_knockout
        at_tables = list(map(set, self.tied_for_next_round(season)))

        def stake(rank: int, level: list[int]) -> Stake | None:
            split = {fates.get(player) for player in level if player in playing}
            if set(level) in at_tables or (len(split) > 1 and Fate.THROUGH in split):
                return Stake.KNOCKOUT
            if len(split) > 1:
                return Stake.DIVISION
            return Stake.TITLE if rank == 1 and is_decisive else None

        by_rank = groupby(order, attrgetter("rank"))
        levels = ((rank, [row.player for row in rows]) for rank, rows in by_rank)
        return [Tie(rank, level, stake(rank, level)) for rank, level in levels if len(level) > 1]

    def next_season(self, season: Season, order: Sequence[scoring.Ranked]) -> list[list[int]]:
        """Those who are asked again, by seed. More than one list are its divisions."""
        playing = set(active(season))
        return [[row.player for row in order if row.player in playing]]


def active(season: Season) -> list[int]:
    return [entrant.id for entrant in season.entrants if entrant.is_active]

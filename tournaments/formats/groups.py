"""The format with a group stage followed by a knockout."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import combinations, cycle
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments import pairing, planning, scoring
from tournaments.formats.base import active
from tournaments.formats.divided import Divided
from tournaments.formats.in_rounds import OF_ROUNDS
from tournaments.formats.values import Ranking, Season


class Groups(Divided):
    """Groups are stored as divisions, but no group ranks above another."""

    name, label = "groups", gettext_lazy("Groups, then a knockout")
    settings = (*OF_ROUNDS, "planned_rounds", "all_at_once", "division_size", "promoted", "advance")
    labels = {
        "division_size": gettext_lazy("players per group"),
        "promoted": gettext_lazy("players who advance from each group"),
    }

    @classmethod
    def defaults(cls, table_size: int | None = None) -> dict[str, Any]:
        usual = super().defaults(table_size)
        return usual | {"division_size": 2 * usual["table_size"]}

    @classmethod
    def for_games(cls, games: int) -> dict[str, Any]:
        """Return groups of four, which give three games. The knockout gives the rest."""
        return {"division_size": planning.GROUP_SIZE, "promoted": planning.ADVANCING}

    def flaw(self) -> str | None:
        nobody = (
            None if self.rules.promoted else _("At least one player must advance from each group.")
        )
        return super().flaw() or nobody

    def describe(self) -> str:
        sentence = ngettext(
            "You play %(size)s-player games within your group. Each group's winner advances to a "
            "knockout.",
            "You play %(size)s-player games within your group. The top %(count)s of each group "
            "advance to a knockout.",
            self.rules.promoted,
        )
        return sentence % {"size": self.rules.table_size, "count": self.rules.promoted}

    def division_name(self, number: int) -> str:
        return _("Group %s") % (chr(ord("A") + number - 1) if number <= 26 else number)

    @property
    def has_knockout(self) -> bool:
        return True

    def usual_divisions(self, season: Season) -> dict[int, int]:
        """Distribute the players over the groups in snake order of their seeds."""
        players, size = active(season), self.rules.division_size
        count = len(pairing.divide(players, size))
        if len(players) > max(size, 3):
            count = max(count, 2)
        along_and_back = [*range(1, count + 1), *range(count, 0, -1)]
        return dict(zip(players, cycle(along_and_back)))

    def usual_games(self, players: int, every_division: Sequence[int]) -> int:
        """Above two seats, all groups play equally many games, since their best are compared."""
        usual = super().usual_games
        sizes = every_division if self.rules.table_size > 2 else [players]
        return max(usual(each, every_division) for each in sizes)

    def division_for_latecomer(self, season: Season) -> int | None:
        sizes = Counter(each.division for each in season.entrants if each.is_active)
        return min(sorted(filter(None, sizes)), key=sizes.__getitem__, default=None)

    def qualifiers(
        self, season: Season, order: Sequence[scoring.Ranked], able: Collection[int]
    ) -> list[int]:
        """Return the group winners, then the runners-up. A single group sends at least two."""
        groups = self.divisions(season, [row.player for row in order if row.player in able])
        most = max(self.rules.promoted, 2 if len(groups) == 1 else 1)
        places = {player: at for group in groups for at, player in enumerate(group[:most])}
        tallies = self.tallies(season, list(places))
        return sorted(
            places, key=lambda player: (places[player], -_points_per_game(tallies[player]))
        )

    def knockout_size(self, season: Season) -> int:
        return max(sum(min(len(group), self.rules.promoted) for group in self.rivals(season)), 2)

    def kept_apart(self, season: Season) -> pairing.Pairs:
        """Return the households and, for the first knockout round, the pairs from one group."""
        groups = [] if season.legs else self.divisions(season, self.field(season))
        mates = (pair for group in groups if len(groups) > 1 for pair in combinations(group, 2))
        return {*season.households, *map(frozenset, mates)}

    def shows_divisions(self, season: Season) -> bool:
        return not (season.has_started and (season.legs or self.is_over(season)))

    def group_tables(self, season: Season) -> Ranking | None:
        return None if self.shows_divisions(season) else self.table(season)

    def overall(self, season: Season) -> Ranking:
        """After the group stage, rank by the place in one's group, then by points per game."""
        order, tallies = self.table(season)
        if self.shows_divisions(season):
            return Ranking(order, tallies)
        ranks = {row.player: row.rank for row in order}
        groups = self.divisions(season, list(ranks))
        places = {player: ranks[player] - ranks[group[0]] for group in groups for player in group}
        criteria = [
            scoring.settled_by("", places),
            scoring.Criterion(
                "", lambda level, _all: [_points_per_game(tallies[each]) for each in level]
            ),
            *season.settlements(in_knockout=False),
        ]
        return Ranking(scoring.rank(dict.fromkeys(ranks, scoring.Tally()), criteria), tallies)


def _points_per_game(tally: scoring.Tally) -> Fraction:
    """Return the points per game, which compares groups of different sizes."""
    return tally.points / ((tally.played + tally.byes) or 1)

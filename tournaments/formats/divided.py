"""The base class of formats that play a round robin in each of several divisions."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from tournaments.formats.base import active
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.values import Season, Tables


class Divided(RoundRobin):
    @abstractmethod
    def usual_divisions(self, season: Season) -> dict[int, int]:
        """Return each active player's division, ignoring the organizer's moves."""

    def divide(self, season: Season) -> dict[int, int]:
        moved = {e.id: e.division for e in season.entrants if e.is_moved and e.division}
        usual = self.usual_divisions(season)
        return {player: moved.get(player, usual[player]) for player in active(season)}

    def divide_by_tables(self, season: Season, tables: Tables, draft: Tables) -> dict[int, int]:
        """Assign each table to the division of most of its players, and move the others there.

        On a tie, the table keeps the division that it had in the draft. A player who loses their
        seat to someone from another division moves to that division.
        """
        before = self.divide(season)
        after, room = dict(before), Counter(before.values())
        for table, drafted in zip_longest(tables, draft[: len(tables)], fillvalue=()):
            votes = Counter(before[player] for player in table)
            had = {before.get(player) for player in drafted}
            number = max(sorted(votes), key=lambda n: (votes[n], n in had, room[n]))
            after |= dict.fromkeys(table, number)
            room[number] -= len(table)
        for player in sorted({*chain(*draft)}.intersection(before).difference(*tables)):
            change = Counter(after.values())
            change.subtract(before.values())
            if change[after[player]] > 0:
                after[player] = min(sorted(change), key=change.__getitem__)
        return {player: number for player, number in after.items() if number != before[player]}

    def rivals(self, season: Season) -> list[list[int]]:
        if season.has_started:
            return self.divisions(season, active(season))
        numbers = self.divide(season)
        return _by_number(list(numbers), numbers)

    def divisions(self, season: Season, players: Sequence[int]) -> list[list[int]]:
        return _by_number(players, {each.id: each.division or 0 for each in season.entrants})

    def shows_divisions(self, season: Season) -> bool:
        return True

    @property
    def seats_latecomers_at_tables(self) -> bool:
        """True online as well, since a division is small and every game affects promotion."""
        return True


def _by_number(players: Sequence[int], numbers: Mapping[int, int]) -> list[list[int]]:
    found = defaultdict(list)
    for player in players:
        found[numbers[player]].append(player)
    return [found[number] for number in sorted(found)]

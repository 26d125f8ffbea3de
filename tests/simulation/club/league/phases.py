"""The second scorer for heats: one table of standings for each phase."""

from collections import Counter
from fractions import Fraction

from tests.simulation.club.league import records
from tests.simulation.club.league.scorer import Scorer, counted, split


class PhaseScorer(Scorer):
    def __init__(self, season, number):
        super().__init__(season)
        self.number, self.rules = number, self.shown["phases"][number - 1]
        self.rounds = season.phases[number]
        self.counted = range(1 if self.shown["carry_over"] else number, number + 1)
        self.games = [table for table in counted(season) if table["phase"] in self.counted]
        self.byes = [entry for each in self.counted for entry in self._byes_that_score(each)]

    def _byes_that_score(self, number):
        """Those that cost a game which another player of the phase has."""
        tables = [table for table in self.season.tables if table["phase"] == number]
        games = Counter(entry for table in tables for entry in table["entries"])
        byes = Counter(entry for each in self.season.phases[number] for entry in each["byes"])
        for entry, had in byes.items():
            yield from [entry] * min(had, max(games.values(), default=0) - games[entry])

    @property
    def players(self):
        if self.number > 1:
            return records.of_round(self.rounds[0]).seeds
        return [entry for division in self._divisions for entry in division]

    def levels(self):
        levels = [self.players]
        if self.rules.get("winners_advance"):
            best = {entry: 2 - (len(tied) > 1) for tied in self.winners() for entry in tied}
            levels = split(levels, lambda entry, _: best.get(entry, 0))
        levels = split(levels, lambda entry, _: self.is_guaranteed(entry))
        return [each for level in levels for each in self._by_points(level)]

    def is_guaranteed(self, entry):
        firsts = sum(at == 1 for at, _sharing in self._places(entry))
        return "guaranteed_wins" in self.rules and firsts >= self.rules["guaranteed_wins"]

    def winners(self):
        """For each table and bye, its winner or those who are tied for that."""
        first = self.rounds[0]
        groups = [table["entries"] for table in self.season.tables_of(first)]
        groups += [[entry] for entry in first["byes"]]
        return [self._by_points(split([group], self.wins)[0])[0] for group in groups]

    def _penalty(self, entry):
        return sum(Fraction(str(points)) for points in records.penalties(entry, self.counted))

    def _settlements(self):
        own = records.settlements(self.season, self.number)
        return (each for each in super()._settlements() if each.name in own)


class HeatsScorer(Scorer):
    """Those who reached a later phase rank first, and each has the figures of their last phase."""

    def __init__(self, season):
        super().__init__(season)
        self.last_phase, self.levels = {}, []
        for number in sorted(season.phases, reverse=True):
            phase = PhaseScorer(season, number)
            for level in phase.levels():
                self.levels.append([entry for entry in level if entry not in self.last_phase])
                self.last_phase |= dict.fromkeys(self.levels[-1], phase)

    def _before_a_knockout(self):
        return self.levels

    def figures(self, entry):
        return self.last_phase[entry].figures(entry)

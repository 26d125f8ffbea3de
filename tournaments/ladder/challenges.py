"""The rules for who may challenge whom on a ladder."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple


class Limits(NamedTuple):
    reach_places: int = 10
    reach_percent: int = 30
    max_outgoing: int = 3
    max_incoming: int = 3
    games_per_pair: int = 1
    rematch_days: int = 7

    def reach(self, rung: int) -> int:
        """Return how many rungs above this one a player may challenge."""
        return max(self.reach_places, rung * self.reach_percent // 100)

    @property
    def rest(self) -> timedelta:
        """How long a pair must wait for a rematch."""
        return timedelta(days=self.rematch_days)


class Obstacle(StrEnum):
    """Why a challenge is not allowed. The values are the API's error codes."""

    NOT_ON_LADDER = auto()
    OWN_ENTRY = auto()
    NOT_ABOVE = auto()
    OUT_OF_REACH = auto()
    CHALLENGER_AWAY = auto()
    DEFENDER_AWAY = auto()
    ALREADY_PLAYING = auto()
    REMATCH_TOO_SOON = auto()
    TOO_MANY_CHALLENGES = auto()
    DEFENDER_BUSY = auto()


class Bout(NamedTuple):
    """A challenge. It is open while `ended_at` is None."""

    challenger: int
    defender: int
    ended_at: datetime | None = None

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.challenger, self.defender))


class Situation:
    """A ladder at one moment, indexed so that checking many possible challenges is cheap."""

    def __init__(
        self,
        limits: Limits,
        rungs: Mapping[int, int],
        bouts: Iterable[Bout],
        now: datetime,
        away: Collection[int] = (),
        resting: Collection[int] = (),
    ) -> None:
        """Players who are `away` can neither challenge nor be challenged.

        Players who are `resting` are on holiday. A game against one of them does not count towards
        the opponent's limit of open challenges.
        """
        self.resting = resting
        self.limits, self.rungs, self.now, self.away = limits, rungs, now, away
        self._outgoing: Counter[int] = Counter()
        self._incoming: Counter[int] = Counter()
        self._playing: Counter[frozenset[int]] = Counter()
        self._rested_at: dict[frozenset[int], datetime] = {}
        for bout in bouts:
            self._count(bout)

    def obstacle(self, challenger: int, defender: int) -> Obstacle | None:
        """Return the first reason why this challenge is not allowed, or None."""
        if challenger not in self.rungs or defender not in self.rungs:
            return Obstacle.NOT_ON_LADDER
        limits, rung = self.limits, self.rungs[challenger]
        pair = frozenset((challenger, defender))
        applies = {
            Obstacle.OWN_ENTRY: challenger == defender,
            Obstacle.NOT_ABOVE: self.rungs[defender] > rung,
            Obstacle.OUT_OF_REACH: self.rungs[defender] < self.highest_in_reach(challenger),
            Obstacle.CHALLENGER_AWAY: challenger in self.away,
            Obstacle.DEFENDER_AWAY: defender in self.away,
            Obstacle.ALREADY_PLAYING: self._playing[pair] >= limits.games_per_pair,
            Obstacle.REMATCH_TOO_SOON: self.rematch_at(challenger, defender) > self.now,
            Obstacle.TOO_MANY_CHALLENGES: self._outgoing[challenger] >= limits.max_outgoing,
            Obstacle.DEFENDER_BUSY: self._incoming[defender] >= limits.max_incoming,
        }
        return next((obstacle for obstacle, holds in applies.items() if holds), None)

    def highest_in_reach(self, challenger: int) -> int:
        rung = self.rungs[challenger]
        return max(1, rung - self.limits.reach(rung))

    def rematch_at(self, one: int, other: int) -> datetime:
        """Return when these two may play again. It is `now` if they need not wait."""
        return self._rested_at.get(frozenset((one, other)), self.now)

    def _count(self, bout: Bout) -> None:
        if bout.ended_at is None:
            self._outgoing[bout.challenger] += bout.defender not in self.resting
            self._incoming[bout.defender] += bout.challenger not in self.resting
            self._playing[bout.pair] += 1
        else:
            known = self.rematch_at(bout.challenger, bout.defender)
            self._rested_at[bout.pair] = max(known, bout.ended_at + self.limits.rest)

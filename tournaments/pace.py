"""Estimates of how long games take, from how often players check their email. Pure."""

import math
import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

TURNS_EACH, TURNS_SPREAD = 28, 2.5
EMAILS_PER_TURN = 1.2  # Includes confirmations and results. Measured in the simulated club.
SAMPLES, STEPS = 500, 100


class Looks(StrEnum):
    """How often a club's members check their email."""

    OFTEN = auto()
    MIXED = auto()
    DAILY = auto()


@dataclass(frozen=True)
class Pace:
    hours: tuple[float, ...]  # The average length of a turn, for each player.
    is_measured: bool = False

    @classmethod
    def of(cls, looks: Looks) -> "Pace":
        """Return the pace that the simulated club shows for this habit.

        Its players check their email six times, three times or once a day.
        """
        hours = {Looks.OFTEN: (3.5, 6.5), Looks.MIXED: (3.5, 6, 6, 20), Looks.DAILY: (17.5,)}
        return cls(hours[looks])

    @property
    def usual_hours(self) -> float:
        return fmean(self.hours)

    def game_days(self, size: int) -> float:
        return TURNS_EACH * size * self.usual_hours / 24

    def slowest_days(self, size: int, tables: int) -> float:
        """Return the expected length in days of the slowest of so many games."""
        return days_until_all_end([GameLeft(self, size)] * tables)

    def share_longer_than(self, days: float, size: int) -> float:
        return sum(length > days for length in _lengths(self, size)) / SAMPLES

    def mails_a_day(self, games: int, size: int, *, are_replaced: bool = False) -> int:
        """Return how many emails a day so many simultaneous games cause.

        With `are_replaced`, a new game follows each that ends, so slow games fill most of the
        tables.
        """
        if are_replaced:
            return math.ceil(games * _mails(size) / fmean(_lengths(self, size)))
        return math.ceil(games * _mails_a_day(self, size))


class GameLeft(NamedTuple):
    """What is left of a game. Its length varies as that of a game to come does."""

    pace: Pace
    size: int
    share: float = 1  # Of its turns.
    slowness: float = 1  # Its turns take so many times as long as those of `pace`.

    @classmethod
    def between(cls, hours: list[float], share: float) -> "GameLeft":
        """Return a game between players whose hours per turn are known."""
        return cls(Pace((1,)), len(hours), share, max(sum(hours), 1) / len(hours))

    @property
    def mails_a_day(self) -> float:
        return _mails_a_day(self.pace, self.size) / self.slowness

    @property
    def bounds(self) -> tuple[float, float]:
        """The fewest and the most days that it can take."""
        lengths, scale = _lengths(self.pace, self.size), self.share * self.slowness
        return lengths[0] * scale, lengths[-1] * scale

    def chance_within(self, days: float) -> float:
        return bisect(_lengths(self.pace, self.size), days / self.share / self.slowness) / SAMPLES


def days_until_all_end(games: Iterable[GameLeft]) -> float:
    """Return the expected days until the last of these games ends."""
    counts = Counter(games)
    soonest, latest = map(max, zip(*(game.bounds for game in counts), strict=True))
    deciding = [(game, count) for game, count in counts.items() if game.bounds[1] > soonest]
    step = (latest - soonest) / STEPS
    moments = (soonest + step * (at + 0.5) for at in range(STEPS))
    ended = (math.prod(game.chance_within(at) ** n for game, n in deciding) for at in moments)
    return float(latest - step * sum(ended))


def _mails(size: int) -> float:
    return TURNS_EACH * size * EMAILS_PER_TURN


@lru_cache(maxsize=32)
def _mails_a_day(pace: Pace, size: int) -> float:
    """Return the emails a day of one game while it runs."""
    return _mails(size) * fmean(1 / days for days in _lengths(pace, size))


@lru_cache(maxsize=32)
def _lengths(pace: Pace, size: int) -> list[float]:
    """Return the sorted lengths in days of sample games between random players."""
    dice = random.Random(size)
    draw = dice.sample if pace.is_measured and len(pace.hours) >= size else dice.choices
    rounds = (max(sum(draw(pace.hours, k=size)), 1) for _sample in range(SAMPLES))
    return sorted(hours * dice.gauss(TURNS_EACH, TURNS_SPREAD) / 24 for hours in rounds)

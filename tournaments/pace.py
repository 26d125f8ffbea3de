"""Estimates of how long games take, from how often players check their email. Pure."""

import math
import random
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from statistics import fmean

TURNS_EACH, TURNS_SPREAD = 28, 2.5
EMAILS_PER_TURN = 1.2  # Includes confirmations and results. Measured in the simulated club.
SAMPLES = 500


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
        lengths = _lengths(self, size)
        return sum(
            days * (((at + 1) / SAMPLES) ** tables - (at / SAMPLES) ** tables)
            for at, days in enumerate(lengths)
        )

    def share_longer_than(self, days: float, size: int) -> float:
        return sum(length > days for length in _lengths(self, size)) / SAMPLES

    def mails_a_day(self, games: int, size: int, *, are_replaced: bool = False) -> int:
        """Return how many emails a day so many simultaneous games cause.

        With `are_replaced`, a new game follows each that ends, so slow games fill most of the
        tables.
        """
        lengths = _lengths(self, size)
        rate = 1 / fmean(lengths) if are_replaced else fmean(1 / days for days in lengths)
        return math.ceil(games * TURNS_EACH * size * rate * EMAILS_PER_TURN)


@lru_cache(maxsize=32)
def _lengths(pace: Pace, size: int) -> list[float]:
    """Return the sorted lengths in days of sample games between random players."""
    dice = random.Random(size)
    draw = dice.sample if pace.is_measured and len(pace.hours) >= size else dice.choices
    rounds = (max(sum(draw(pace.hours, k=size)), 1) for _sample in range(SAMPLES))
    return sorted(hours * dice.gauss(TURNS_EACH, TURNS_SPREAD) / 24 for hours in rounds)

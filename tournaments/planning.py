"""Suggesting the formats that fit a season into a given number of days. Pure."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tournaments.ladder import Limits
from tournaments.pace import Looks, Pace
from tournaments.pairing import knockout_tables

USUAL_PACE = Pace.of(Looks.MIXED)
# In hours. A shorter time limit makes nobody faster, and only causes more timeouts.
USUAL_CLOCK, SLOW_CLOCK, SLOW_FROM = 48, 72, 12
RUNGS_WITHOUT_REACH = 3  # The top players have too few players above them to challenge.


class Offer(NamedTuple):
    """A suggested format with its settings, and estimates of its length and its emails."""

    format: str
    table_size: int
    rounds: int
    tables: tuple[int, ...]  # The number of games in each batch. Batches follow each other.
    players: int
    pace: Pace
    is_endless: bool = False  # A new game follows each that ends, until the closing date.

    @property
    def all_at_once(self) -> bool:
        return len(self.tables) == 1

    @property
    def turn_seconds(self) -> int:
        return 3600 * (SLOW_CLOCK if self.pace.usual_hours >= SLOW_FROM else USUAL_CLOCK)

    @property
    def days(self) -> int:
        """The days until its last game ends. For a ladder, the length of one game."""
        if self.is_endless:
            return math.ceil(self.pace.game_days(self.table_size))
        return math.ceil(sum(self.pace.slowest_days(self.table_size, n) for n in self.tables))

    @property
    def games_at_once(self) -> int:
        return self.tables[0]

    @property
    def games_each_at_once(self) -> int:
        return max(round(self.games_at_once * self.table_size / self.players), 1)

    @property
    def mails_a_day(self) -> int:
        """The estimate while all games are under way, if nobody uses plans or push."""
        games, size = self.games_at_once, self.table_size
        return self.pace.mails_a_day(games, size, are_replaced=self.is_endless)

    def fits(self, days: int) -> bool:
        return self.is_endless or self.days <= days


def offers(players: int, days: int, pace: Pace = USUAL_PACE) -> list[Offer]:
    """Return the suggestions that fit. A ladder always fits, since it can close on any day."""
    return [offer for offer in all_offers(players, pace) if offer.fits(days)]


def all_offers(players: int, pace: Pace) -> Iterator[Offer]:
    """Yield every suggestion for so many players, however long it takes."""

    def at_once(name: str, size: int, games: int) -> Offer:
        return Offer(name, size, games, (max(players * games // size, 1),), players, pace)

    def in_turn(name: str, size: int, tables: list[int]) -> Offer:
        return Offer(name, size, len(tables), tuple(tables), players, pace)

    if players > 2:
        yield at_once("round_robin", min(players, 4), 4)
    yield at_once("round_robin", 2, min(players - 1, 6) if players > 2 else 2)
    if players >= 8:
        yield in_turn("swiss", 4, [math.ceil(players / 4)] * swiss_rounds(players, 4))
        yield in_turn("swiss", 2, [players // 2] * swiss_rounds(players, 2))
    if players >= 12:
        yield at_once("divisions", 2, 5)
    if players >= 8:
        yield in_turn("groups", 2, [players // 2] * 3 + knockout_tables(2 * round(players / 4), 2))
    if players >= 4:
        yield in_turn("knockout", 2, knockout_tables(players, 2))
    yield Offer("ladder", 2, 1, (ladder_games(players, Limits()),), players, pace, is_endless=True)


def swiss_rounds(players: int, size: int) -> int:
    """Return enough rounds to leave one unbeaten player, plus one, and at least three."""
    return max(3, _halvings(players, size) + 1)


def ladder_games(players: int, limits: Limits) -> int:
    """Return how many games run at once if everyone makes as many challenges as allowed."""
    each = min(limits.max_outgoing, limits.max_incoming)
    return max(min(each * (players - RUNGS_WITHOUT_REACH), math.comb(players, 2)), players - 1)


def _halvings(players: int, size: int) -> int:
    return next(rounds for rounds in range(64) if size**rounds >= players)

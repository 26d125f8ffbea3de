"""Suggesting the formats that fit a season into a given number of days. Pure."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tournaments.ladder import Limits
from tournaments.pace import Looks, Pace
from tournaments.pairing import (
    divide,
    full_rounds,
    knockout_tables,
    phase_games,
    phase_sizes,
    table_sizes,
)

USUAL_PACE = Pace.of(Looks.MIXED)
# In hours. A shorter time limit makes nobody faster, and only causes more timeouts.
USUAL_CLOCK, SLOW_CLOCK, SLOW_FROM = 48, 72, 12
RUNGS_WITHOUT_REACH = 3  # The top players have too few players above them to challenge.
DIVISION_SIZE, GROUP_SIZE, ADVANCING = 6, 4, 2
PHASE_GAMES, FINAL_TABLE = 3, 4


class Offer(NamedTuple):
    """A suggested format with its settings, and estimates of its length and its emails."""

    format: str
    table_size: int
    rounds: int
    games_each: tuple[int, int]  # The fewest and the most that a player gets.
    tables: tuple[int, ...]  # The number of games in each batch. Batches follow each other.
    players: int
    pace: Pace
    is_endless: bool = False  # A new game follows each that ends, until the closing date.
    fields: tuple[int, ...] = ()  # The number of players in each phase of heats.

    @property
    def phases(self) -> list[dict[str, int]]:
        """The setting of that name. Empty unless it offers heats."""
        cuts = [{"games": PHASE_GAMES, "advance": field} for field in self.fields[1:]]
        return [*cuts, {"games": PHASE_GAMES}] if self.fields else []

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
    def games(self) -> int | None:
        """The games of the whole season. None for a ladder."""
        return None if self.is_endless else sum(self.tables)

    @property
    def games_at_once(self) -> int:
        return max(self.tables)

    @property
    def games_each_at_once(self) -> int:
        if self.fields:
            return PHASE_GAMES
        # Some tables may be smaller than `table_size`.
        seats_each = round(self.games_at_once * self.table_size / self.players)
        return max(min(seats_each, self.games_each[1]), 1)

    @property
    def mails_a_day(self) -> int:
        """The estimate while all games are under way, if nobody uses plans or push."""
        games, size = self.games_at_once, self.table_size
        return self.pace.mails_a_day(games, size, are_replaced=self.is_endless)

    def fits(self, days: int) -> bool:
        return self.is_endless or self.days <= days


def offers(players: int, days: int, pace: Pace = USUAL_PACE) -> list[Offer]:
    """Return the suggestions that fit. A ladder always fits, since it can close on any day."""
    return [offer for offer in all_offers(players, days, pace) if offer.fits(days)]


def all_offers(players: int, days: int, pace: Pace) -> list[Offer]:
    """Return every suggestion for so many players, also those that take more than `days`.

    Heats come first if the days are too few for a Swiss, which plays one game after another.
    """
    others = list(_without_heats(players, pace))
    if players < 8:
        return others
    heats = [_heats(players, size, days, pace) for size in (4, 2)]
    if all(_swiss(players, size, pace).fits(days) for size in (4, 2)):
        return [*others, *heats]
    return [*heats, *others]


def _without_heats(players: int, pace: Pace) -> Iterator[Offer]:
    if players > 2:
        yield _round_robin(players, min(players, 4), 4, pace)
    yield _round_robin(players, 2, min(players - 1, 6) if players > 2 else 2, pace)
    if players >= 8:
        yield _swiss(players, 4, pace)
        yield _swiss(players, 2, pace)
    if players >= 12:
        yield _divisions(players, pace)
    if players >= 8:
        yield _groups(players, pace)
    if players >= 4:
        tables = tuple(knockout_tables(players, 2))
        yield Offer("knockout", 2, len(tables), (1, len(tables)), tables, players, pace)
    running = (ladder_games(players, Limits()),)
    yield Offer("ladder", 2, 1, (1, 1), running, players, pace, is_endless=True)


def _round_robin(players: int, size: int, games: int, pace: Pace) -> Offer:
    tables = round_robin_tables([(players, games)], size, all_at_once=True)
    return Offer("round_robin", size, games, (games, games), tuple(tables), players, pace)


def _swiss(players: int, size: int, pace: Pace) -> Offer:
    rounds, sizes = swiss_rounds(players, size), table_sizes(players, size)
    fewest = rounds if sum(sizes) == players else rounds - 1  # Some have a bye.
    return Offer("swiss", size, rounds, (fewest, rounds), (len(sizes),) * rounds, players, pace)


def _heats(players: int, size: int, days: int, pace: Pace) -> Offer:
    """Return three phases for a large field if they fit. Otherwise about an eighth play a final."""
    three = _phases((players, FINAL_TABLE**2, FINAL_TABLE), size, pace)
    if players >= 24 and three.fits(days):
        return three
    return _phases((players, FINAL_TABLE * max(players // (8 * FINAL_TABLE), 1)), size, pace)


def _phases(fields: tuple[int, ...], size: int, pace: Pace) -> Offer:
    tables = tuple(phase_games(n, phase_sizes(n, size), PHASE_GAMES) for n in fields)
    players, most = fields[0], PHASE_GAMES * len(fields)
    fewest = PHASE_GAMES - (sum(phase_sizes(players, size)) < players)  # Someone has a bye.
    return Offer("heats", size, most, (fewest, most), tables, players, pace, fields=fields)


def _divisions(players: int, pace: Pace) -> Offer:
    sizes = _sizes(players, DIVISION_SIZE)
    tables = round_robin_tables([(n, n - 1) for n in sizes], 2, all_at_once=True)
    each = min(sizes) - 1, max(sizes) - 1
    return Offer("divisions", 2, DIVISION_SIZE - 1, each, tuple(tables), players, pace)


def _groups(players: int, pace: Pace) -> Offer:
    sizes = _sizes(players, GROUP_SIZE)
    knockout = knockout_tables(ADVANCING * len(sizes), 2)
    tables = (*round_robin_tables([(n, n - 1) for n in sizes], 2, all_at_once=False), *knockout)
    each = min(sizes) - 1, max(sizes) - 1 + len(knockout)
    return Offer("groups", 2, len(tables), each, tables, players, pace)


def round_robin_tables(
    divisions: Sequence[tuple[int, int]], size: int, *, all_at_once: bool
) -> list[int]:
    """Return the games in each batch, given each division's players and games for each player."""
    own = [_tables_by_round(players, games, size, all_at_once) for players, games in divisions]
    rounds = list(map(sum, zip_longest(*own, fillvalue=0)))
    return [sum(rounds)] if all_at_once else rounds


def _tables_by_round(players: int, games: int, size: int, all_at_once: bool) -> list[int]:
    if not (sizes := table_sizes(players, size)):
        return []
    if size == 2 and players - 1 <= games <= full_rounds(players, 2):  # Everyone meets once.
        return [len(sizes)] * full_rounds(players, 2)
    if all_at_once and games % size == 0 and games * (size - 1) < players:  # All tables are full.
        return [players * games // size]
    # If someone has a bye in each round, more tables make up for the games that they miss.
    rounds, more = divmod(players * games * len(sizes) // sum(sizes), len(sizes))
    return [len(sizes)] * rounds + ([more] if more else [])


def swiss_rounds(players: int, size: int) -> int:
    """Return enough rounds to leave one unbeaten player, plus one, and at least three."""
    return max(3, _halvings(players, size) + 1)


def ladder_games(players: int, limits: Limits) -> int:
    """Return how many games run at once if everyone makes as many challenges as allowed."""
    each = min(limits.max_outgoing, limits.max_incoming)
    return max(min(each * (players - RUNGS_WITHOUT_REACH), math.comb(players, 2)), players - 1)


def _halvings(players: int, size: int) -> int:
    return next(rounds for rounds in range(64) if size**rounds >= players)


def _sizes(players: int, division_size: int) -> list[int]:
    return list(map(len, divide(range(players), division_size)))

"""How fast each player of a season moves, and which games hold up its round."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import median_high
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from games.clocks import turn_times
from games.clocks.turn_times import OpenTurn
from games.models import Seat
from splendor_site.core.timekeeping import NO_TIME, Span, union
from tournaments.models import Entry, Score, Table, Tournament
from tournaments.selectors import leagues, tables

LONG_WAIT = timedelta(days=1)
ROUNDS_BEHIND = 5
ROUNDS_IN_A_GAME = 28  # About.
FINISHED = 1000  # A later round than any game reaches.


class Totals(NamedTuple):
    """A player's figures from the turns that they have finished in a season."""

    turns: int = 0
    time: timedelta = NO_TIME
    bank_seconds: int = 0
    timeouts: int = 0


class PaceRow(NamedTuple):
    entry: Entry
    totals: Totals
    turns: Sequence[OpenTurn]  # That wait for the player.
    holidays: timedelta  # Taken since the season started.

    @property
    def waiting_games(self) -> int:
        return len(self.turns)

    @property
    def longest(self) -> OpenTurn | None:
        return max(self.turns, key=lambda turn: turn.clock.elapsed, default=None)

    @property
    def longest_wait(self) -> timedelta:
        return self.longest.clock.elapsed if self.longest else NO_TIME

    @property
    def mean_turn(self) -> timedelta | None:
        return self.totals.time / self.totals.turns if self.totals.turns else None

    @property
    def bank_used(self) -> timedelta:
        banks = ((turn.clock.drawn, turn.seat.reserve_seconds) for turn in self.turns)
        in_use = (min(drawn, timedelta(seconds=left)) for drawn, left in banks)
        return sum(in_use, timedelta(seconds=self.totals.bank_seconds))


def rows(tournament: Tournament) -> list[PaceRow]:
    """Return a row for each entry that plays or still has a turn, the longest wait first."""
    finished, waiting = totals(tournament), _by_player(turn_times.open_turns(tournament.terms))
    found = []
    for entry in leagues.entries().filter(tournament=tournament).exclude(member=None):
        player = entry.player.pk if entry.player else 0
        if entry.is_active or waiting[player]:
            holidays = _holidays(tournament, entry)
            found.append(PaceRow(entry, finished[player], waiting[player], holidays))
    return sorted(found, key=_slowness, reverse=True)


def totals(tournament: Tournament) -> defaultdict[int, Totals]:
    """Return each player's totals, by user id."""
    seats = Seat.objects.filter(game__terms=tournament.terms_id).exclude(player=None)
    by_player = seats.order_by().values_list("player")
    summed = by_player.annotate(
        Sum("turns_timed"), Sum("time_taken"), Sum("bank_used_seconds"), Sum("timeouts")
    )
    return defaultdict(Totals, {row[0]: Totals._make(row[1:]) for row in summed})


def long_waits(tournament: Tournament) -> list[tuple[Entry, timedelta]]:
    """Return who has let a running clock pass a day or half a turn, the longest wait first."""
    long = min(LONG_WAIT, timedelta(seconds=tournament.terms.turn_seconds) / 2)
    turns = turn_times.open_turns(tournament.terms, older_than=long)
    late = _by_player([t for t in turns if t.clock.elapsed >= long and not t.seat.game.clock_waits])
    found = [
        (entry, max(turn.clock.elapsed for turn in late[entry.player.pk]))
        for entry in leagues.entries().filter(tournament=tournament)
        if entry.player and entry.player.pk in late
    ]
    return sorted(found, key=lambda row: row[1], reverse=True)


def holding_up(tournament: Tournament) -> list[int]:
    """Return the ids of the tables that are far behind half of their round, the furthest first.

    Rounds that run at the same time count as one, and so do the games of a match.
    A forfeit or a void game says nothing about the round's pace, and a game whose clock has yet to
    start is not behind.
    """
    if tournament.in_person or not tournament.system.has_rounds:
        return []
    pool = tournament.tables.filter(round__opened_at__isnull=False, is_held=False)
    if not tournament.all_at_once:
        under_way = tables.undecided(tournament)
        pool = pool.filter(
            Q(round__in=under_way.values("round"))
            | Q(round__phase__in=under_way.values("round__phase"))
            | Q(round__match_round__in=under_way.values("round__match_round"))
        )
    forfeits = Score.objects.filter(result=OuterRef("result"), forfeit=True)
    has_begun = Q(game__turn__gt=1) | Q(game__clock_waits="")
    pool = pool.filter(Q(has_begun, result=None) | Q(~Exists(forfeits), result__void=False))
    reached = _rounds_reached(pool)
    usual = median_high(reached.values()) if reached else 0
    behind = (table for table in reached if reached[table] <= usual - ROUNDS_BEHIND)
    return sorted(behind, key=reached.__getitem__)


def _rounds_reached(pool: QuerySet[Table]) -> dict[int, int]:
    """Return the rounds played at each table. A match is listed once, under its slowest game."""
    stored = pool.annotate(size=Count("chairs")).order_by("game__clock_started_at", "pk")
    columns = "pk", "round__match_round", "number", "result", "game__turn", "size"
    matches: dict[object, dict[int, int]] = defaultdict(dict)
    for table, match_round, number, result, turn, size in stored.values_list(*columns):
        games = matches[(match_round, number) if match_round else table]
        games[table] = FINISHED if result else ((turn or 1) - 1) // max(size, 1)
    reached = {}
    for games in matches.values():
        slowest = min(games, key=games.__getitem__)
        earlier = ROUNDS_IN_A_GAME * list(games.values()).count(FINISHED)
        reached[slowest] = min(earlier + games[slowest], FINISHED)
    return reached


def _by_player(turns: Sequence[OpenTurn]) -> defaultdict[int, list[OpenTurn]]:
    found = defaultdict(list)
    for turn in turns:
        found[turn.seat.player_id or 0].append(turn)
    return found


def _holidays(tournament: Tournament, entry: Entry) -> timedelta:
    if not (entry.player and tournament.started_at):
        return NO_TIME
    end: datetime = tournament.closed_at or timezone.now()
    taken = union(tournament.terms.holidays_of(entry.player), Span(tournament.started_at, end))
    return sum((each.length for each in taken), NO_TIME)


def _slowness(row: PaceRow) -> tuple[timedelta, int, timedelta]:
    return row.longest_wait, row.waiting_games, row.mean_turn or NO_TIME

"""Computing a league's ratings by replaying its imported games and its results by date."""

import heapq
from bisect import bisect_left
from collections.abc import Container, Iterator
from datetime import date, datetime, time
from functools import cached_property
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments import scoring
from tournaments.models import League, PastScore, Score
from tournaments.scoring import Finish, Finishes
from tournaments.selectors.tables import ANNULLED


class _Rated(NamedTuple):
    at: datetime
    table: int | None
    finishes: Finishes


def morning_of(day: date, league: League) -> datetime:
    """Return the start of the day in the league's zone, which is the time of an imported game."""
    return datetime.combine(day, time(), ZoneInfo(league.time_zone or "UTC"))


class Ratings:
    """A league's ratings. Players are the ids of members."""

    def __init__(self, league: League) -> None:
        self.league = league

    def now(self) -> dict[int, float]:
        return scoring.ratings((game.finishes for game in self._games), self._starts)

    def history(self, member: int) -> list[float]:
        games = (game.finishes for game in self._games)
        return scoring.rating_history(games, [member], self._starts)[member]

    def history_at(self, member: int, tables: Container[int]) -> list[float]:
        """Return the member's first rating, and that after each imported game and given table."""
        first, *later = self.history(member)
        played = zip(self._tables_of(member), later, strict=True)
        return [first, *(rating for table, rating in played if table is None or table in tables)]

    def change(self, member: int, table: int) -> float | None:
        """Return how much this table changed the member's rating, or None if it was not rated."""
        own, values = self._tables_of(member), self.history(member)
        return next(
            (values[at + 1] - values[at] for at, each in enumerate(own) if each == table), None
        )

    def _tables_of(self, member: int) -> list[int | None]:
        return [g.table for g in self._games if any(f.player == member for f in g.finishes)]

    @cached_property
    def _starts(self) -> dict[int, scoring.Start]:
        given = self.league.members.exclude(first_rating=scoring.FIRST_RATING, first_rating_at=None)
        return {
            member: scoring.Start(
                rating, bisect_left(self._games, at, key=attrgetter("at")) if at else 0
            )
            for member, rating, at in given.values_list("pk", "first_rating", "first_rating_at")
        }

    @cached_property
    def _games(self) -> list[_Rated]:
        return list(heapq.merge(self._past(), self._tables(), key=attrgetter("at")))

    def _past(self) -> Iterator[_Rated]:
        scores = PastScore.objects.filter(game__source__league=self.league, game__table=None)
        rows = scores.order_by("game__played_on", "game", "pk").values_list(
            "game__played_on", "game", "member", "place"
        )
        for (day, _game), lines in groupby(rows.iterator(10_000), key=itemgetter(0, 1)):
            yield _Rated(morning_of(day, self.league), None, [Finish(*row[2:]) for row in lines])

    def _tables(self) -> Iterator[_Rated]:
        scores = Score.objects.filter(
            result__stands_at__tournament__league=self.league, result__rated=True
        )
        rows = scores.order_by("result__ended_at", "result__table", "chair__index").values_list(
            "result__ended_at", "result__table", ANNULLED, "chair__member", "place"
        )
        for (at, table), lines in groupby(rows.iterator(10_000), key=itemgetter(0, 1)):
            # A rating compares places, so the gap that an annulled player leaves does no harm.
            if len(game := [Finish(*row[3:]) for row in lines if not row[2]]) > 1:
                yield _Rated(at, table, game)

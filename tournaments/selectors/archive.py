"""A league's results and champions, imported or played here, as one viewer may see them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Prefetch, Q, QuerySet

from splendor_site.accounts.models import User
from tournaments.models import (
    HistoryImport,
    League,
    Member,
    PastChampion,
    PastGame,
    PastScore,
    Score,
    Table,
    Tournament,
)
from tournaments.selectors import leagues, tables
from tournaments.selectors.ratings import Ratings, morning_of


class Line(NamedTuple):
    member: Member
    place: int
    prestige: int | None
    forfeit: bool = False


class Played(NamedTuple):
    """A finished game.

    It has a `table` if it belongs to a season, and `past` if it was imported.
    """

    at: datetime
    lines: list[Line]
    table: Table | None = None
    past: PastGame | None = None

    @property
    def day(self) -> date:
        """The date of an imported game, or else the time.

        Templates show a time in the reader's zone.
        """
        return self.past.played_on if self.past else self.at


class Record(NamedTuple):
    """How often a member finished above, level with and below one opponent."""

    opponent: Member
    above: int
    level: int
    below: int


class Title(NamedTuple):
    member: Member | None
    title: str
    year: int
    season: Tournament | None = None  # If the viewer may open it.
    typed: PastChampion | None = None


class Archive:
    """The games of a league, or of one `member`, as a sequence that can be paginated.

    The caller has checked that the viewer may visit the league. Outsiders get no games of private
    seasons.
    """

    def __init__(self, league: League, viewer: User | None, member: Member | None = None) -> None:
        self.league, self.member = league, member
        self.is_insider = leagues.may_see_league(viewer, league)
        self.seasons = leagues.seasons_of(league, is_insider=self.is_insider)
        self.tables = Table.objects.filter(
            tournament__in=self.seasons, result__void=False, result__rated=True
        )
        self.past = PastGame.objects.filter(source__league=league, table=None)
        if not (self.is_insider or league.public):
            self.past = self.past.none()
        if member:
            self.tables = self.tables.filter(pk__in=member.chairs.values("table"))
            self.past = self.past.filter(pk__in=member.past_scores.values("game"))

    def __len__(self) -> int:
        return self.tables.count() + self.past.count()

    def __getitem__(self, part: slice) -> list[Played]:
        """Return a slice of the games, the latest first. Only that slice is loaded in full."""
        live = self.tables.order_by("-result__ended_at", "-pk").values_list(
            "result__ended_at", "pk"
        )
        old = self.past.order_by("-played_on", "-pk").values_list("played_on", "pk")
        keys = heapq.merge(
            ((at, True, pk) for at, pk in live[: part.stop]),
            ((morning_of(day, self.league), False, pk) for day, pk in old[: part.stop]),
            reverse=True,
        )
        wanted = list(keys)[part]
        found = [
            *_at_tables([pk for _at, is_live, pk in wanted if is_live]),
            *self._in_past([pk for _at, is_live, pk in wanted if not is_live]),
        ]
        return sorted(found, key=lambda each: each.at, reverse=True)

    def players(self) -> QuerySet[Member]:
        """Return the members with a game that the viewer may see, the best rated first."""
        scored = Score.objects.filter(chair__member=OuterRef("pk"), chair__table__in=self.tables)
        remembered = PastScore.objects.filter(member=OuterRef("pk"))
        has_played = Q(Exists(scored)) | Q(Exists(remembered))
        found = self.league.members.filter(has_played).select_related("user")
        return found.order_by("-rating", "pk")

    def rating_history(self, member: int) -> list[float]:
        """Return the member's ratings over time.

        For outsiders, private games are left out, and a private league returns nothing.
        """
        ratings = Ratings(self.league)
        if self.is_insider:
            return ratings.history(member)
        if not self.league.public:
            return []
        shown = self.tables.filter(chairs__member=member).values_list("pk", flat=True)
        return ratings.history_at(member, set(shown))

    def head_to_head(self) -> list[Record]:
        """Return the member's record against each opponent, the most frequent first."""
        games: dict[object, dict[int, int]] = defaultdict(dict)
        scores = tables.counted_scores().filter(result__stands_at__in=self.tables)
        for table, member, place in scores.values_list("result", "chair__member", "place"):
            games[table][member] = place
        old = PastScore.objects.filter(game__in=self.past)
        for game, member, place in old.values_list("game", "member", "place"):
            games[-game][member] = place
        tallies: dict[int, Counter[int]] = defaultdict(Counter)
        for places in games.values():
            own = places.pop(self.member.pk if self.member else 0, 0)
            for opponent, place in places.items() if own else ():  # An annulled game has none.
                tallies[opponent][(own < place) - (own > place)] += 1
        members = Member.objects.select_related("user").in_bulk(tallies)
        ranked = sorted(tallies.items(), key=lambda each: -each[1].total())
        return [Record(members[pk], each[1], each[0], each[-1]) for pk, each in ranked]

    def champions(self) -> list[Title]:
        """Return all champions, the latest first. Outsiders get no name of a private season."""
        won = [
            Title(
                row.entry.member,
                season.name if self._shows(season) else "",
                (season.signed_off_at or season.created_at).year,
                season if self._shows(season) else None,
            )
            for row in leagues.champions(self.league)
            if (season := row.tournament)
        ]
        typed = [Title(c.member, c.title, c.year, typed=c) for c in past_champions(self.league)]
        return sorted([*won, *typed], key=lambda title: -title.year)

    def _shows(self, season: Tournament) -> bool:
        return self.is_insider or season.is_public

    def _in_past(self, ids: Sequence[int]) -> Iterator[Played]:
        scores = PastScore.objects.select_related("member__user").order_by("place", "pk")
        found = PastGame.objects.filter(pk__in=ids).prefetch_related(Prefetch("scores", scores))
        for game in found.order_by("-pk"):
            lines = [Line(each.member, each.place, each.prestige) for each in game.scores.all()]
            yield Played(morning_of(game.played_on, self.league), lines, past=game)


def imports(league: League) -> QuerySet[HistoryImport]:
    days = {"first": Min("games__played_on"), "last": Max("games__played_on")}
    return league.imports.annotate(count=Count("games"), **days).order_by("-pk")


def past_champions(league: League) -> QuerySet[PastChampion]:
    return league.past_champions.select_related("member__user").order_by("-year", "-pk")


def _at_tables(ids: Sequence[int]) -> Iterator[Played]:
    found = tables.tables().filter(pk__in=ids).select_related("tournament__terms")
    return map(played_at, found.order_by("-pk"))


def played_at(table: Table) -> Played:
    """Convert a table that was loaded by `tables.tables`."""
    if (result := table.result) is None:
        return Played(table.created_at, [], table)
    lines = [Line(s.chair.member, s.place, s.prestige, s.forfeit) for s in result.scores.all()]
    return Played(result.ended_at, lines, table)

"""The games that a league already has, so that an import counts none of them twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import League, PastGame, PastScore, Score

# This many similar games, in the same order, mean that a file is a copy of an import.
FEWEST_IN_A_COPY = 3
NEARBY = 3  # Days.
Places = frozenset[tuple[int | str, int]]  # A member's id, or a new name, with their place.


class Key(NamedTuple):
    day: date | None
    places: Places


class Details(NamedTuple):
    prestige: tuple[int, ...]  # The highest first. It is empty if it is not known.
    season: str
    link: str

    @classmethod
    def of(cls, prestige: Iterable[int | None], season: str, link: str) -> "Details":
        known = sorted((each for each in prestige if each is not None), reverse=True)
        return cls(tuple(known), season, link)

    def adds_to(self, old: "Details") -> bool:
        return any(own and own != theirs for own, theirs in zip(self, old, strict=True))


class Stored(NamedTuple):
    pk: int
    source: int
    table: int | None
    key: Key
    details: Details


def imported(league: League) -> list[Stored]:
    games = PastGame.objects.filter(source__league=league).order_by("pk")
    scores = defaultdict(list)
    for game, member, place, prestige in PastScore.objects.filter(
        game__source__league=league
    ).values_list("game", "member", "place", "prestige"):
        scores[game].append((member, place, prestige))
    return [
        Stored(
            pk,
            source,
            table,
            Key(day, frozenset((member, place) for member, place, _prestige in scores[pk])),
            Details.of((prestige for *_seat, prestige in scores[pk]), season, link),
        )
        for pk, source, table, day, season, link in games.values_list(
            "pk", "source", "table", "played_on", "season", "link"
        )
    ]


def played_here(league: League) -> dict[Key, list[int]]:
    """Return the ids of tables with a result on this site and no imported game, by their key."""
    rows = Score.objects.filter(
        result__stands_at__tournament__league=league, result__table__imported_as=None
    )
    fields = ("result__table", "result__ended_at", "chair__member", "place")
    zone, found = ZoneInfo(league.time_zone or "UTC"), defaultdict(list)
    for (table, at), lines in groupby(
        rows.order_by("result").values_list(*fields), itemgetter(0, 1)
    ):
        found[Key(at.astimezone(zone).date(), frozenset(line[2:] for line in lines))].append(table)
    return found


def corrections(
    games: Sequence[tuple[Key, Details]], matched: dict[int, Stored], stored: Sequence[Stored]
) -> dict[int, Stored]:
    """Return the stored game that each game of a file seems to correct, by index in the file.

    A game corrects a stored one that differs only in its date, its result or one name, if the file
    shares other games with that import or begins with a copy of it. It also corrects one with the
    same places and either the same link, or the same scores within NEARBY days.
    """
    kept, by_source = {*matched.values()}, defaultdict(list)
    for each in stored:
        by_source[each.source].append(each)
    for old_games in by_source.values():
        if not matched and _is_copy(games, old_games):
            return dict(enumerate(old_games))
    missing, shared = defaultdict(list), {each.source for each in kept}
    for each in (each for each in stored if each not in kept):
        traits = _traits(each.key) if each.source in shared else ()
        for trait in (*traits, *_marks(each.key, each.details, days=range(-NEARBY, NEARBY + 1))):
            missing[trait].append(each)
    found = {}
    for at, (key, details) in enumerate(games):
        marks = (*_marks(key, details, days=[0]), *_traits(key))
        alike = (old for trait in marks for old in missing.get(trait, ()) if old not in kept)
        if at not in matched and (old := next(alike, None)):
            found[at] = old
            kept.add(old)
    return found


def _is_copy(games: Sequence[tuple[Key, Details]], stored: Sequence[Stored]) -> bool:
    pairs = list(zip(games, stored, strict=False))
    has_scores = all(
        new.prestige and new.prestige == old.details.prestige for (_, new), old in pairs
    )
    is_long = len(stored) >= FEWEST_IN_A_COPY or (has_scores and len(games) == len(stored))
    is_alike = all({*_traits(key)} & {*_traits(old.key)} for (key, _), old in pairs)
    return is_long and is_alike and len(pairs) == len(stored)


def _traits(key: Key) -> Iterator[object]:
    """Yield keys, one of which survives a correction of the date, the result or one name."""
    yield key.places
    yield key.day, frozenset(who for who, _place in key.places)
    for line in key.places:
        yield key.day, line[1], key.places - {line}


def _marks(key: Key, details: Details, days: Iterable[int]) -> Iterator[object]:
    """Yield keys that two different games are unlikely to share."""
    if details.link:
        yield details.link, key.places
    if details.prestige and key.day:
        yield from ((key.day + timedelta(n), key.places, details.prestige) for n in days)

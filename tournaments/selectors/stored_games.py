"""The games that a league has already, so that an import counts none of them twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import League, PastScore, Score

FEWEST_IN_A_COPY = 3  # So many games that are all alike, in order, are no coincidence.
Places = frozenset[tuple[int | str, int]]  # A member's id, or a new name, with their place.


class Key(NamedTuple):
    day: date | None
    places: Places


class Stored(NamedTuple):
    pk: int
    source: int
    key: Key


def imported(league: League) -> list[Stored]:
    rows = PastScore.objects.filter(game__source__league=league).order_by("game")
    fields = ("game", "game__source", "game__played_on", "member", "place")
    return [
        Stored(pk, source, Key(day, frozenset(line[3:] for line in lines)))
        for (pk, source, day), lines in groupby(rows.values_list(*fields), itemgetter(0, 1, 2))
    ]


def played_here(league: League) -> dict[Key, list[int]]:
    """The ids of the tables that no imported game stands for."""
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
    keys: Sequence[Key], matched: dict[int, Stored], stored: Sequence[Stored]
) -> dict[int, Stored]:
    """By their index in a file, the games that seem to correct one of an earlier import.

    That takes a file that is a later version of the imported one: it shares games with it, or
    it has as many, each like the one in its place.
    """
    kept, by_source = {*matched.values()}, defaultdict(list)
    for each in stored:
        by_source[each.source].append(each)
    for games in by_source.values():
        is_copy = not matched and FEWEST_IN_A_COPY <= len(games) == len(keys)
        if is_copy and all(
            {*_traits(k)} & {*_traits(g.key)} for k, g in zip(keys, games, strict=True)
        ):
            return dict(enumerate(games))
    missing, shared = defaultdict(list), {each.source for each in kept}
    for each in (each for source in shared for each in by_source[source] if each not in kept):
        for trait in _traits(each.key):
            missing[trait].append(each)
    found = {}
    for at, key in enumerate(keys):
        alike = (old for trait in _traits(key) for old in missing.get(trait, ()) if old not in kept)
        if at not in matched and (old := next(alike, None)):
            found[at] = old
            kept.add(old)
    return found


def _traits(key: Key) -> Iterator[object]:
    """What stays the same if a game's date, its result or one of its names is corrected."""
    yield key.places
    yield key.day, frozenset(who for who, _place in key.places)
    for line in key.places:
        yield key.day, line[1], key.places - {line}

"""A tournament's order, computed from its stored results and nothing else."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from tournaments import scoring
from tournaments.models import Chair, Entry, Penalty, Round, Standing, Tournament
from tournaments.selectors import ladders, leagues, rounds, tables


class Ranking(NamedTuple):
    order: list[scoring.Ranked]
    tallies: dict[int, scoring.Tally]


def ranking(tournament: Tournament) -> Ranking:
    if tournament.is_ladder:
        rungs = ladders.rungs(tournament)
        order = [scoring.Ranked(rung, entry) for entry, rung in rungs.items()]
        return Ranking(order, _tallies(tournament, list(rungs)))
    divisions = _divisions(tournament)
    tallies = _tallies(tournament, [entry for division in divisions for entry in division])
    if tournament.format == Tournament.Format.KNOCKOUT:
        order = [scoring.Ranked(1, entry) for division in divisions for entry in division]
    else:
        order, criteria = [], list(_criteria(tournament))
        for division in divisions:
            above, ranked = len(order), scoring.rank(tallies, criteria, among=division)
            order += [row._replace(rank=above + row.rank) for row in ranked]
    if matches := rounds.matches(tournament):
        order = scoring.after_knockout(order, matches)
    return Ranking(order, tallies)


def _divisions(tournament: Tournament) -> list[list[int]]:
    """Those who play or have played, in seeding order. Most formats have one division."""
    sat = Chair.objects.filter(entry=OuterRef("pk"), table__round__opened_at__isnull=False)
    scored = Chair.objects.filter(entry=OuterRef("pk"), table__result__isnull=False)
    entries = tournament.entries.filter(Q(state=Entry.State.ACTIVE) | Exists(sat) | Exists(scored))
    divisions = defaultdict(list)
    for entry, division in entries.values_list("pk", "division"):
        divisions[division or 0].append(entry)
    return [divisions[number] for number in sorted(divisions)]


def _tallies(tournament: Tournament, entries: list[int]) -> dict[int, scoring.Tally]:
    counted = tournament.tables.filter(is_play_off=False)
    opened = Round.objects.filter(tournament=tournament, opened_at__isnull=False)
    if tournament.cut:  # The points decide who makes the cut, and stand still after it.
        counted, opened = counted.exclude(round__is_knockout=True), opened.exclude(is_knockout=True)
    penalties: dict[int, Fraction] = defaultdict(Fraction)
    for penalty in Penalty.objects.filter(entry__tournament=tournament):
        penalties[penalty.entry_id] += scoring.exact(penalty.points)
    byes = filter(None, opened.values_list("byes", flat=True))
    games = tables.finishes_by_entry(counted).values()
    return scoring.tally(entries, games, byes, penalties, tournament.scale)


def _criteria(tournament: Tournament) -> Iterator[scoring.Criterion]:
    yield from (scoring.BY_NAME[name] for name in tournament.tie_breaks)
    for game in tables.finishes_by_entry(tournament.tables.filter(is_play_off=True)).values():
        yield scoring.settled_by("play_off", {finish.player: finish.place for finish in game})
    for lot in tournament.lots.order_by("pk"):
        yield scoring.settled_by("lot", {entry: place for place, entry in enumerate(lot.order)})


class Tie(NamedTuple):
    standings: list[Standing]
    matters: bool  # The title, a promotion or a place in the knockout hangs on it.

    @property
    def rank(self) -> int:
        return self.standings[0].rank


def ties(tournament: Tournament) -> list[Tie]:
    """In the stored standings."""
    rows = list(leagues.standings(tournament))
    lines = {1, tournament.cut}  # Each is the position above a line that counts.
    sizes = [len(list(division)) for _, division in groupby(rows, attrgetter("entry.division"))]
    for above, (upper, lower) in zip(accumulate(sizes), pairwise(sizes), strict=False):
        moving = min(tournament.promoted, upper // 2, lower // 2)
        lines |= {above - moving, above + moving}
    levels = (list(level) for _, level in groupby(rows, attrgetter("rank")))
    return [
        Tie(level, any(row.position in lines for row in level[:-1]))
        for level in levels
        if len(level) > 1
    ]


def figures(entry: Entry) -> dict[str, float]:
    """The entry's value in each tie-break that does not depend on who is level with it."""
    tallies = _tallies(entry.tournament, [entry.pk])
    chosen = (
        scoring.BY_NAME[name] for name in entry.tournament.tie_breaks if name != "head_to_head"
    )
    return {each.name: float(each.merits([entry.pk], tallies)[0]) for each in chosen}

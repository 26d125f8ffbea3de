"""Loading a season from the database in the form that formats read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tournaments import pairing, scoring
from tournaments.formats.values import Entrant, Free, Leg, Outline
from tournaments.models import Chair, Entry, Penalty, Round, Tournament
from tournaments.selectors import ladders, leagues, rounds, tables
from tournaments.stages import Stage


class StoredSeason:
    """Implements `formats.values.Season`. Each part takes a fixed number of queries.

    Parts are cached, so make a new instance after a change.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @property
    def has_started(self) -> bool:
        return self.tournament.has_started

    @property
    def is_closed(self) -> bool:
        return not self.tournament.is_open

    @property
    def is_played_out(self) -> bool:
        return self.tournament.stage == Stage.PLAYED_OUT

    @cached_property
    def awaited_divisions(self) -> list[int]:
        awaited = self.tournament.entries.filter(state=Entry.State.INVITED, is_moved=False)
        return [number for number in awaited.values_list("division", flat=True) if number]

    @cached_property
    def unplayed_tables(self) -> set[tuple[int, ...]]:
        found = tables.unplayed(self.tournament).prefetch_related("chairs")
        return {tuple(chair.entry_id for chair in table.chairs.all()) for table in found}

    @cached_property
    def entrants(self) -> list[Entrant]:
        counts = Q(table__round__opened_at__isnull=False) | Q(table__result__isnull=False)
        sat = Chair.objects.filter(counts, entry=OuterRef("pk"))
        rested = Round.objects.filter(byes=OuterRef("pk"), opened_at__isnull=False)
        rows = self.tournament.entries.exclude(member=None).annotate(
            played=Exists(sat) | Exists(rested)
        )
        columns = rows.values_list("pk", "division", "state", "played", "is_moved", "is_present")
        return [
            Entrant(pk, division, state == Entry.State.ACTIVE, bool(played), *others)
            for pk, division, state, played, *others in columns
        ]

    @cached_property
    def replaceable(self) -> list[int]:
        if not (self.tournament.is_running and self.cuts and (rounds_ := self.cuts[-1])[0].phase):
            return []
        is_past_the_start = any(each.is_stopped or (each.heat or 1) > 1 for each in rounds_)
        if is_past_the_start or all(each.ended_at for each in rounds_):
            return []
        own = self.tournament.tables.filter(round__in=rounds_)
        gone = (e.id for e in self.entrants if not e.is_active and e.id in rounds_[0].seeds)
        return [entry for entry in gone if not tables.begun_by(entry, own).exists()]

    @cached_property
    def disqualified(self) -> dict[int, bool]:
        return leagues.disqualified(self.tournament)

    @cached_property
    def households(self) -> pairing.Pairs:
        return leagues.households(self.tournament)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.all())

    @property
    def outlines(self) -> list[Outline]:
        return [
            Outline(
                r.is_knockout,
                r.opened_at is not None,
                r.is_extra,
                r.match_game,
                r.phase,
                r.seeds,
                r.absent,
            )
            for r in self.rounds
        ]

    @cached_property
    def seatings(self) -> list[pairing.Round]:
        return rounds.seatings(self.rounds)

    @cached_property
    def cuts(self) -> list[list[Round]]:
        """The opened rounds that follow each cut: a knockout round's games, or a phase."""
        after_a_cut = (each for each in self.rounds if each.is_after_cut and each.opened_at)
        together = groupby(after_a_cut, lambda r: r.phase or r.match_round or r.number)
        return [list(each) for _key, each in together]

    @property
    def knockout_rounds(self) -> list[Round]:
        """The opened rounds of a knockout. With matches, those of their first games."""
        return [first for first, *_later in self.cuts if first.is_knockout]

    @cached_property
    def legs(self) -> list[Leg]:
        matches = rounds.matches(self.tournament, self.knockout_rounds)
        return [Leg(r.seeds, each) for r, each in zip(self.knockout_rounds, matches, strict=True)]

    @cached_property
    def rungs(self) -> dict[int, int]:
        return ladders.rungs(self.tournament)

    @cached_property
    def away(self) -> set[int]:
        return ladders.away(self.tournament)

    @cached_property
    def free(self) -> list[Free]:
        now, idle = timezone.now(), ladders.without_game(self.tournament).exclude(pk__in=self.away)
        return [
            Free(pk, self.rungs[pk], now - at) for pk, at in idle.values_list("pk", "active_at")
        ]

    @cached_property
    def recent_companies(self) -> list[frozenset[int]]:
        since, sat = timezone.now() - self.tournament.ladder.limits.rest, defaultdict(set)
        recent = Chair.objects.filter(
            table__tournament=self.tournament, table__result__ended_at__gt=since
        )
        for table, entry in recent.values_list("table", "entry"):
            sat[table].add(entry)
        return list(map(frozenset, sat.values()))

    def byes(self, *, knockout: bool) -> Counter[int]:
        opened = self.tournament.rounds.filter(opened_at__isnull=False)
        if not knockout:
            opened = opened.exclude(is_knockout=True)
        return Counter(filter(None, opened.values_list("byes", flat=True)))

    def tallies(
        self,
        players: Sequence[int],
        *,
        knockout: bool,
        byes: Iterable[int] = (),
        phases: Collection[int] = (),
    ) -> dict[int, scoring.Tally]:
        tournament = self.tournament
        counted = tournament.tables.filter(is_play_off=False)
        if not knockout:
            counted = counted.exclude(round__is_knockout=True)
        given = Penalty.objects.filter(entry__tournament=tournament)
        if phases:
            counted, given = counted.filter(round__phase__in=phases), given.filter(phase__in=phases)
        penalties: dict[int, Fraction] = defaultdict(Fraction)
        for penalty in given:
            penalties[penalty.entry_id] += scoring.exact(penalty.points)
        games = tables.finishes_by_entry(counted).values()
        return scoring.tally(players, games, byes, penalties, tournament.scale)

    def settlements(
        self, *, in_knockout: bool, phase: int | None = None
    ) -> list[scoring.Criterion]:
        there = Q(after_cut=in_knockout, phase=phase)
        games = tables.finishes_by_entry(self.tournament.tables.filter(there, is_play_off=True))
        lots = self.tournament.lots.filter(there).order_by("pk")
        return [
            *([scoring.disqualified_last(self.disqualified)] if self.disqualified else []),
            *(
                scoring.settled_by("play_off", {f.player: f.place for f in g})
                for g in games.values()
            ),
            *(scoring.settled_by("lot", {e: at for at, e in enumerate(lot.order)}) for lot in lots),
        ]

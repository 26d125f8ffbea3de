"""Pairing the rounds to come, for each format. The caller holds the league's lock."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext as _

from games.refusals import Conflict
from tournaments import pairing, planning
from tournaments.models import Act, Round, Tournament
from tournaments.selectors import leagues, rankings, rounds
from tournaments.services import seating
from tournaments.services.events import announce, audit
from tournaments.services.locking import save

Format = Tournament.Format
Tables = Sequence[Sequence[int]]
BUDGET = 400_000  # Of the search, for all divisions together.


def is_played_out(tournament: Tournament) -> bool:
    """Whether no round follows those that have opened."""
    if len(_field(tournament)) < 2:
        return True
    return _regular_rounds_are_over(tournament) and not tournament.has_knockout


def next_round(tournament: Tournament, tables: Tables | None = None) -> Round:
    """The round to open next: with these tables, or as it is waiting, or newly paired."""
    reschedule_if_stale(tournament)
    waiting = rounds.upcoming(tournament).first()
    if waiting and tables is None:
        return waiting
    is_open_ended = tournament.format == Format.SWISS and not (
        tournament.planned_rounds or tournament.cut
    )
    if len(field := _field(tournament)) < 2 or (is_played_out(tournament) and not is_open_ended):
        if len(field) < 2 and not rounds.latest(tournament):
            raise Conflict("too_few_players", _("At least two players must have accepted."))
        raise Conflict("no_rounds_left", _("All rounds have been played."))
    is_knockout = _is_knockout_next(tournament)
    if tables is not None:
        _set_by_hand(tournament, tables, field, is_knockout=is_knockout)
    elif is_knockout or not tournament.is_scheduled:
        _store(tournament, _pair(tournament, field, is_knockout), field, is_knockout=is_knockout)
    if tournament.is_scheduled and not is_knockout:
        _schedule(tournament)
    return rounds.upcoming(tournament)[0]


def players_changed(tournament: Tournament) -> None:
    tournament.rounds.filter(is_draft=True).delete()
    if tournament.is_scheduled and tournament.started_at:
        save(tournament, schedule_stale=True)


def reschedule_if_stale(tournament: Tournament) -> None:
    if not tournament.schedule_stale:
        return
    save(tournament, schedule_stale=False)
    if tournament.all_at_once or tournament.rounds.filter(is_knockout=True).exists():
        return
    last_kept = tournament.rounds.filter(tables__result__isnull=False).last()
    loose = rounds.upcoming(tournament).filter(number__gt=last_kept.number if last_kept else 0)
    before = rounds.seatings(loose)
    loose.delete()
    if _schedule(tournament, before) or before:
        audit(Act.RESCHEDULED, tournament, None, reason=_("The players or rounds have changed."))
        announce("rounds.rescheduled", tournament)


def divisions(tournament: Tournament) -> dict[int, list[int]]:
    """Those of last season stay, and the lowest is divided anew together with the newcomers."""
    found: dict[int, list[int]] = defaultdict(list)
    for entry, division in leagues.playing(tournament).values_list("pk", "division"):
        found[division or 0].append(entry)
    if tournament.format != Format.DIVISIONS or tournament.started_at:
        return found
    *upper, lowest = [found[number] for number in sorted(found) if number] or [[]]
    lowest = [*lowest, *found[0]]
    if min(map(len, [*upper, lowest])) < 2:
        upper, lowest = [], [*chain(*upper), *lowest]
    every = [*upper, *map(list, pairing.divide(lowest, tournament.division_size))]
    return dict(enumerate(every, 1))


def _regular_rounds_are_over(tournament: Tournament) -> bool:
    opened = tournament.rounds.filter(is_knockout=False).exclude(opened_at=None).count()
    if tournament.format == Format.SWISS:
        players = tournament.entries.exclude(member=None).count()
        return opened >= (
            tournament.planned_rounds or planning.swiss_rounds(players, tournament.table_size)
        )
    listed = rounds.upcoming(tournament).filter(is_knockout=False)
    return tournament.format == Format.KNOCKOUT or (opened > 0 and not listed.exists())


def _is_knockout_next(tournament: Tournament) -> bool:
    return tournament.has_knockout and _regular_rounds_are_over(tournament)


def _field(tournament: Tournament) -> list[int]:
    """Who plays in the next round, the best first."""
    if (latest := rounds.latest(tournament)) and latest.is_knockout:
        return rounds.survivors(tournament)
    playing = list(leagues.playing(tournament).values_list("pk", flat=True))
    is_knockout = _is_knockout_next(tournament)
    if latest and (is_knockout or not tournament.is_scheduled):
        position = {row.player: at for at, row in enumerate(rankings.ranking(tournament).order)}
        playing.sort(key=position.__getitem__)
    return playing[: tournament.cut or None] if is_knockout else playing


def _pair(tournament: Tournament, field: list[int], is_knockout: bool) -> pairing.Round:
    size, apart = tournament.table_size, leagues.households(tournament)
    played = rounds.seatings(tournament.rounds.filter(is_knockout=is_knockout))
    seed = tournament.seed + len(played)
    if is_knockout:
        return pairing.knockout(field, size, seed=seed, played=played, apart=apart)
    return pairing.swiss(field, size, played, seed=seed, apart=apart)


def _set_by_hand(
    tournament: Tournament, tables: Tables, field: list[int], *, is_knockout: bool
) -> None:
    together = tournament.all_at_once and not is_knockout
    seating.require_tables(tables, set(field), once=not together)
    if rounds.upcoming(tournament).filter(tables__result__isnull=False).exists():
        raise Conflict("round_has_results", _("A round to come has a result, so it stays."))
    rounds.upcoming(tournament).delete()
    seated = set(chain(*tables))
    paired = pairing.Round(tuple(map(tuple, tables)), tuple(e for e in field if e not in seated))
    _store(tournament, paired, field, is_knockout=is_knockout)


def _schedule(tournament: Tournament, before: Sequence[pairing.Round] = ()) -> int:
    """Add the rounds that each division still lacks, and count them."""
    played, apart = rounds.seatings(tournament.rounds.all()), leagues.households(tournament)
    groups = [group for group in divisions(tournament).values() if len(group) > 1]
    if tournament.all_at_once and sum(map(len, chain(*(r.groups for r in played)))) > sum(
        map(len, groups)
    ):
        return 0  # The tables that were given seat players several times, so they are all.
    size, budget, seed = tournament.table_size, BUDGET // (len(groups) or 1), tournament.seed

    def schedule(players: list[int]) -> list[pairing.Round]:
        wanted = tournament.planned_rounds or pairing.full_rounds(len(players), size)
        if tournament.all_at_once and not played:
            return pairing.all_at_once(players, size, wanted, seed=seed, apart=apart, budget=budget)
        own = [each for each in before if set(chain(*each.tables)) & set(players)]
        as_long = not tournament.planned_rounds or wanted == len(played) + len(own)
        if size == 2 and own and as_long and (kept := pairing.patched(own, players)):
            return kept
        if (lacking := wanted - len(played)) <= 0:
            return []
        return pairing.round_robin(
            players, size, lacking, seed=seed, apart=apart, played=played, budget=budget
        )

    schedules = [schedule(group) for group in groups]
    for index in range(count := max(map(len, schedules), default=0)):
        parts = (each[index].groups for each in schedules if index < len(each))
        _store(tournament, pairing.Round.of(chain(*parts)))
    return count


def _store(
    tournament: Tournament,
    paired: pairing.Round,
    seeds: Sequence[int] = (),
    *,
    is_knockout: bool = False,
) -> None:
    is_listed = tournament.is_scheduled and tournament.started_at and not is_knockout
    round_ = tournament.rounds.create(
        number=tournament.rounds.count() + 1,
        is_draft=not is_listed,
        is_knockout=is_knockout,
        seeds=list(seeds),
    )
    round_.byes.set(paired.byes)
    seating.set_tables(tournament, paired.tables, round_)

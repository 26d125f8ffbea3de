"""Queries about the phases of heats: their names, standings, seats and byes."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from splendor_site.core.errors import Invalid
from tournaments import pairing
from tournaments.models import Chair, Entry, Round, Standing, Table, Tournament
from tournaments.selectors import leagues, rankings, rounds, tables
from tournaments.selectors.seasons import StoredSeason


def titles(tournament: Tournament) -> dict[int, str]:
    """Return the name of each phase that has opened, by its number."""
    if not tournament.phases:
        return {}
    return {r.phase: r.title for r in tournament.rounds.exclude(opened_at=None) if r.phase}


def standings(tournament: Tournament, number: int) -> list[Standing]:
    """Return the standings within a phase, as unsaved rows. Raises `Invalid` if it has none."""
    if (found := rankings.phase_ranking(tournament, number)) is None:
        raise Invalid(_("Phase %d has not started in this season.") % number)
    rows = rankings.as_standings(tournament, found, phase=number)
    entries = leagues.entries().filter(tournament=tournament).in_bulk()
    for row in rows:
        row.entry = entries[row.entry_id]
    return rows


def reached(tournament: Tournament) -> dict[int, int]:
    """Return the last phase that each entry has reached, by its id."""
    return tournament.system.phases_reached(StoredSeason(tournament))


def reached_by(tournament: Tournament, entry_id: int) -> int | None:
    """Return the last phase that the entry has reached, or None without phases."""
    found = reached(tournament)
    return found.get(entry_id, 1) if found else None


def lacks_results(round_: Round | None) -> bool:
    """Return whether the round is part of a phase in which no game has a result yet."""
    if not (round_ and round_.phase):
        return False
    own = Table.objects.filter(tournament=round_.tournament_id, round__phase=round_.phase)
    return not own.filter(result__void=False).exists()


def winners_advance(tournament: Tournament, round_: Round | None) -> bool:
    """Return whether the round is part of a phase from which each table's winner advances."""
    if not (round_ and round_.phase and tournament.is_running):
        return False
    return bool(tournament.phases[round_.phase - 1].get("winners_advance"))


def absent_at_cuts(tournament: Tournament) -> set[tuple[int, int | None]]:
    """Return each entry's id and phase, if it was absent when the phase after that was paired."""
    if not tournament.system.takes_attendance:
        return set()
    first = tournament.rounds.filter(phase__gt=1).exclude(opened_at=None).exclude(heat__gt=1)
    return {(entry, (each.phase or 0) - 1) for each in first for entry in each.absent}


def eliminated(tournament: Tournament) -> set[int]:
    """Return the ids of the active entries that have not passed the latest cut."""
    if not (cuts := StoredSeason(tournament).cuts):
        return set()
    out = leagues.playing(tournament).exclude(pk__in=cuts[-1][0].seeds)
    return set(out.values_list("pk", flat=True))


def line_up(tournament: Tournament) -> set[int]:
    """Return the ids of those in the latest phase, and of those about to fill a place in it."""
    season = StoredSeason(tournament)
    if not (season.cuts and season.cuts[-1][0].phase):
        return set()
    return {*season.cuts[-1][0].seeds, *tournament.system.replacements(season).incoming}


def seats(shown: Collection[Standing]) -> dict[int, list[int]]:
    """Return each entry's seats in the phase of its row, in the order of its games, from 1."""
    phase_of = {row.entry_id: row.phase for row in shown if row.phase}
    chairs = Chair.objects.filter(entry__in=list(phase_of), table__round__opened_at__isnull=False)
    in_order = chairs.order_by("table__round__number")
    found = defaultdict(list)
    for entry, phase, index in in_order.values_list("entry", "table__round__phase", "index"):
        if phase == phase_of[entry]:
            found[entry].append(index + 1)
    return found


def with_a_bye(round_: Round) -> list[Entry]:
    """Return those with a bye in this round. In an online phase, it must have cost them a game."""
    if not round_.is_whole_phase:
        return list(round_.byes.all())
    seatings = rounds.seatings(rounds.together_with(round_))
    games = pairing.count_games(seatings)
    most = max(games.values(), default=0)
    short = [entry for entry in pairing.count_byes(seatings) if games[entry] < most]
    return list(leagues.entries().filter(pk__in=short))


def byes_of(entry: Entry) -> list[Round]:
    """Return the published rounds in which the entry has a bye. An online phase is listed once."""
    found: dict[str, Round] = {}
    for round_ in entry.tournament.rounds.filter(byes=entry, is_draft=False):
        if not round_.is_whole_phase or entry in with_a_bye(round_):
            found.setdefault(str(round_), round_)
    return list(found.values())


def without_a_game(draft: Round) -> list[Entry]:
    """Return who lacks a game in this draft of a heat or a phase, though they could play."""
    if draft.is_whole_phase:
        return with_a_bye(draft)
    field = draft.tournament.system.field(StoredSeason(draft.tournament))
    return list(leagues.entries().filter(pk__in=field).exclude(chairs__table__round=draft))


def would_be_replaced(entry: Entry) -> bool:
    """Return whether the entry's place in its phase would go to the next best if it left now."""
    tournament = entry.tournament
    latest = rounds.latest(tournament)
    if not (tournament.is_running and latest and latest.phase and latest.is_after_cut):
        return False
    own = tournament.tables.filter(round__phase=latest.phase, round__is_draft=False)
    is_under_way = own.filter(result=None).exists()
    return entry.pk in latest.seeds and is_under_way and not tables.begun_by(entry.pk, own).exists()

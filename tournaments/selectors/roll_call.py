"""Who can play the next round of heats in person, and who of them is ticked as present."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entry, Round, Tournament
from tournaments.selectors import leagues, phases, tables
from tournaments.selectors.seasons import StoredSeason


class Ticks(NamedTuple):
    """The stored attendance at one moment."""

    after: int  # The id of the round that it follows, or 0 before the start.
    present: frozenset[int]


class Group(NamedTuple):
    heading: str
    entries: list[Entry]


class StandIns(NamedTuple):
    absent: list[Entry]
    instead: list[Entry]


def is_due(tournament: Tournament) -> bool:
    """Return whether a round is still to come for which attendance is taken."""
    if not (tournament.system.takes_attendance and tournament.is_open):
        return False
    return not tournament.has_started or tournament.system.can_go_on(StoredSeason(tournament))


def ticks(tournament: Tournament) -> Ticks:
    present = leagues.playing(tournament).filter(is_present=True).values_list("pk", flat=True)
    latest = _latest(tournament)
    return Ticks(latest.pk if latest else 0, frozenset(present))


def next_round(tournament: Tournament) -> Round:
    """Return an unsaved round with the name that the next one will have."""
    system, season, latest = tournament.system, StoredSeason(tournament), _latest(tournament)
    if latest and not system.is_cut_next(season):
        return Round(phase=latest.phase, to_final=latest.to_final, heat=(latest.heat or 1) + 1)
    number = (latest.phase or 0) + 1 if latest else 1
    plan = next((each for each in system.plan(season) if each.number == number), None)
    has_heats = plan.games > 1 if plan else system.takes_latecomers
    return Round(
        phase=number, to_final=plan.to_final if plan else None, heat=1 if has_heats else None
    )


def groups(tournament: Tournament) -> list[Group]:
    """Return the players by name. Before a cut, the qualifiers and then the others by rank."""
    system, season, latest = tournament.system, StoredSeason(tournament), _latest(tournament)
    playing = leagues.playing(tournament)
    if not (latest and latest.phase and system.is_cut_next(season)):
        still_in = playing.filter(pk__in=system.contenders(season))
        return [Group("", sorted(still_in, key=lambda entry: str(entry).casefold()))]
    ranked = [row.entry for row in phases.standings(tournament, latest.phase)]
    ranked = [entry for entry in ranked if entry.is_active]
    is_under_way = tables.undecided(tournament).exists()
    if phases.lacks_results(latest) or (
        is_under_way and phases.winners_advance(tournament, latest)
    ):
        return [Group("", sorted(ranked, key=lambda entry: str(entry).casefold()))]
    places = len(_field_if_all_came(tournament))
    heading = _("In a place that advances") if is_under_way else _("Qualified")
    found = [Group(heading, ranked[:places]), Group(_("Next in line"), ranked[places:])]
    return [group for group in found if group.entries]


def stand_ins(tournament: Tournament) -> StandIns | None:
    """Return who misses the next phase and who plays instead, if a qualifier is absent."""
    system, season = tournament.system, StoredSeason(tournament)
    if not (system.takes_attendance and system.is_cut_next(season)):
        return None
    due, field = _field_if_all_came(tournament), system.field(season)
    entries = leagues.playing(tournament).in_bulk([*due, *field])
    absent = [entries[pk] for pk in due if pk not in field and not entries[pk].is_present]
    return StandIns(absent, [entries[pk] for pk in field if pk not in due]) if absent else None


def ready_to_pair(tournament: Tournament) -> int:
    """Count those who are present, if someone is marked absent or lots were just drawn. Else 0."""
    if not (is_due(tournament) and (latest := _latest(tournament))):
        return 0
    has_lots = tournament.lots.filter(phase=latest.phase, at__gte=latest.opened_at).exists()
    if not (has_lots or leagues.playing(tournament).filter(is_present=False).exists()):
        return 0
    contenders = tournament.system.contenders(StoredSeason(tournament))
    return len(ticks(tournament).present.intersection(contenders))


def _field_if_all_came(tournament: Tournament) -> list[int]:
    season = StoredSeason(tournament)
    season.entrants = [each._replace(is_present=True) for each in season.entrants]
    return tournament.system.field(season)


def _latest(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(is_extra=False).exclude(opened_at=None).last()

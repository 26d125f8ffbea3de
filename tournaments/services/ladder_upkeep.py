"""What an open ladder does by itself. The caller holds the league's lock."""

from collections import defaultdict
from datetime import timedelta
from itertools import combinations

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.models import Chair, Entry, Tournament
from tournaments.selectors import ladders, leagues
from tournaments.services import entries, seating
from tournaments.services.events import announce, tell_players

GRACE = timedelta(days=14)


def run(tournament: Tournament) -> None:
    if tournament.ladder.self_pairing:
        _pair(tournament)
    if tournament.ladder.idle_days:
        _clear_out(tournament)


def _at_leisure(tournament: Tournament) -> QuerySet[Entry]:
    seated = Chair.objects.filter(table__tournament=tournament, table__result=None)
    return leagues.playing(tournament).exclude(pk__in=seated.values("entry"))


def _pair(tournament: Tournament) -> None:
    limits, rungs = tournament.ladder.limits, ladders.rungs(tournament)
    free = set(_at_leisure(tournament).values_list("pk", flat=True)) - ladders.away(tournament)
    since = timezone.now() - limits.rest
    recent = Chair.objects.filter(table__tournament=tournament, table__result__ended_at__gt=since)
    sat = defaultdict(set)
    for table, entry in recent.values_list("table", "entry"):
        sat[table].add(entry)
    apart = leagues.households(tournament)

    def allowed(table: tuple[int, ...]) -> bool:
        is_family = any(frozenset(pair) in apart for pair in combinations(table, 2))
        return not is_family and not any(company.issuperset(table) for company in sat.values())

    on_rungs = {entry: rungs[entry] for entry in free}
    for group in pairing.neighbours(on_rungs, tournament.table_size, limits.reach_places, allowed):
        announce("table.set", tournament, table=seating.play_now(tournament, group).pk)


def _clear_out(tournament: Tournament) -> None:
    now = timezone.now()
    since = now - timedelta(days=tournament.ladder.idle_days)
    on_holiday = tournament.entries.filter(pk__in=ladders.on_holiday(tournament))
    on_holiday.update(active_at=now, warned_at=None)
    idle = _at_leisure(tournament).filter(active_at__lt=since)
    for entry in idle.filter(warned_at__lt=now - GRACE):
        entries.withdraw(entry, by=None, reason=_("Played no game, also after a warning."))
    unwarned = list(idle.filter(warned_at=None).values_list("pk", flat=True))
    Entry.objects.filter(pk__in=unwarned).update(warned_at=now)
    tell_players(unwarned, "idle")

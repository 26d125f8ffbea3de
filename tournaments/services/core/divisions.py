"""Storing who plays in which division or group."""

from collections.abc import Mapping

from splendor_site.accounts.models import User
from splendor_site.core.rows import save, save_many
from tournaments import phrases
from tournaments.formats.values import Tables
from tournaments.models import Act, Entry, Tournament
from tournaments.selectors import leagues, rounds
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import seating
from tournaments.services.core.notifications import announce, audit


def fix_at_start(tournament: Tournament) -> None:
    """Store each active entry's division. Entries that have not answered keep theirs."""
    numbers = tournament.system.divide(StoredSeason(tournament))
    entries = list(tournament.entries.filter(pk__in=numbers))
    for entry in entries:
        entry.division = numbers[entry.pk]
    save_many(Entry, entries, "division")


def follow_tables(tournament: Tournament, tables: Tables, by: User | None) -> None:
    """Before the start, move anyone whom an organizer seats at another division's table there."""
    system, season = tournament.system, StoredSeason(tournament)
    seating.require_tables(
        tables, set(system.field(season)), once=not system.is_simultaneous_next(season)
    )
    first = rounds.upcoming(tournament).first()
    drafted = rounds.seatings(rounds.together_with(first)) if first else []
    draft = [table for each in drafted for table in each.tables]
    move(tournament, system.divide_by_tables(season, tables, draft), by)


def move(
    tournament: Tournament, numbers: Mapping[int, int], by: User | None, reason: str = ""
) -> None:
    """Put these entries into these divisions, and mark that as an organizer's choice."""
    for entry in leagues.entries().filter(pk__in=numbers):
        number = numbers[entry.pk]
        save(entry, division=number, is_moved=True)
        mover = by.pk if by else None
        announce(
            "entry.moved", tournament, entry=entry.pk, division=number, by=mover, reason=reason
        )
        detail = phrases.division(tournament.format, number)
        audit(Act.REDIVIDED, tournament, by, member=entry.member, detail=detail, reason=reason)

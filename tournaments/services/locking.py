"""Changing a league's rows safely."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusals import Conflict
from games.wake import wake
from tournaments.models import Entry, League, Table, Tournament
from tournaments.selectors import leagues


@contextmanager
def locked_league(league_id: int) -> Iterator[League]:
    """A transaction in which nobody else can change anything in this league.

    One lock covers all its tournaments, because they share ratings. A game's lock may be taken
    inside it, never the other way round, so moves do not wait for standings.
    """
    with transaction.atomic():
        yield League.objects.select_for_update(no_key=True).get(pk=league_id)


@contextmanager
def locked(tournament: Tournament) -> Iterator[Tournament]:
    """The tournament as it is once its league's lock has been won."""
    with locked_league(tournament.league_id):
        yield leagues.tournaments().get(pk=tournament.pk)


@contextmanager
def locked_entry(entry: Entry) -> Iterator[Entry]:
    with locked(entry.tournament) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        entry.tournament = tournament
        yield entry


@contextmanager
def locked_table(table: Table) -> Iterator[Table]:
    with locked(table.tournament) as tournament:
        if (found := Table.objects.filter(pk=table.pk).first()) is None:
            raise Conflict("table_replaced", _("That round has just been paired again."))
        found.tournament = tournament
        yield found


def save(row: Model, **values: object) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))


def call_sweep(tournament: Tournament, *, stale: bool = False) -> None:
    """Have the sweep see what follows from a change. With `stale`, new standings do."""
    save(tournament, alarm_at=timezone.now(), **({"standings_stale": True} if stale else {}))
    wake("tournaments.sweep")

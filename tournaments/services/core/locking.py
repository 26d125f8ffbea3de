"""Context managers that lock a league, reload a row and check the season's stage."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from splendor_site.core.errors import Conflict
from tournaments.models import Entry, League, Table, Tournament
from tournaments.selectors import leagues
from tournaments.services.core import recording, staging
from tournaments.stages import Stage


@contextmanager
def locked_league(league_id: int) -> Iterator[League]:
    """Open a transaction that holds the league's lock, and yield the current league.

    One lock covers all its seasons, because they share ratings. A game's lock may be taken inside
    it, but never the other way round, so that moves do not wait for standings.
    """
    with transaction.atomic():
        yield League.objects.select_for_update(no_key=True).get(pk=league_id)


@contextmanager
def locked(
    tournament: Tournament, *, during: Collection[Stage], code: str = ""
) -> Iterator[Tournament]:
    """Lock the league, record the season's finished games, and yield the current season.

    Raises `Conflict` if its stage is not in `during`. `code` replaces the default error code.
    """
    with locked_league(tournament.league_id):
        if (found := leagues.tournaments().filter(pk=tournament.pk).first()) is None:
            raise Conflict("deleted", _("That season has been deleted."))
        if recording.collect(found):
            staging.follow_results(found)
        staging.require(found, during, code)
        yield found
        staging.follow_results(found)


@contextmanager
def locked_entry(entry: Entry, *, during: Collection[Stage], code: str = "") -> Iterator[Entry]:
    with locked(entry.tournament, during=during, code=code) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        entry.tournament = tournament
        yield entry


@contextmanager
def locked_table(table: Table, *, during: Collection[Stage], code: str = "") -> Iterator[Table]:
    with locked(table.tournament, during=during, code=code) as tournament:
        if (found := Table.objects.filter(pk=table.pk).first()) is None:
            raise Conflict(
                "table_replaced", _("That round has just been paired again. Reload the page.")
            )
        found.tournament = tournament
        yield found

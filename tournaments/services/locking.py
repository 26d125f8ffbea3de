from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tournaments.models import League, Tournament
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

"""Dates at which a league stops a game, whatever its clock says."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.clocks.deadline import Wait
from games.models import Bookmark, Game, KeptMail
from games.signals import stops_asked


class Stop(NamedTuple):
    at: datetime
    what: str  # The round or season that then ends.


def before(moment: datetime, games: Iterable[Game]) -> list[Stop]:
    """The first of each game, if it comes before this moment."""
    ids = [game.pk for game in games if game.is_active and not game.terms.is_casual]
    answers: list[tuple[Any, Any]] = stops_asked.send(Game, games=ids) if ids else []
    return sorted({stop for _receiver, found in answers for stop in found if stop.at < moment})


def replies_are_read(until: datetime) -> bool:
    """A move that was sent in time may decide a game that is scored as it stands."""
    bookmark = Bookmark.main()
    return bookmark is None or (bookmark.heard_until is not None and bookmark.heard_until >= until)


def fair_to_stop(games: QuerySet[Game]) -> QuerySet[Game]:
    """Not those in which a player has not been told of their turn, or their reply lies unread."""
    kept = KeptMail.objects.filter(seat__game=OuterRef("pk"))
    return games.exclude(Q(Exists(kept)) | Q(clock_waits=Wait.NOT_TOLD))

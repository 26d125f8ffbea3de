"""Dates at which a league stops a game, whatever its clock says."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import hooks
from games.clocks.deadline import Wait
from games.hooks import RoundCutoff
from games.models import Bookmark, Game, KeptMail


def before(moment: datetime, games: Iterable[Game]) -> list[RoundCutoff]:
    """Return each game's earliest cutoff, if it comes before this moment."""
    ids = [game.pk for game in games if game.is_active and not game.terms.is_casual]
    cutoffs = hooks.league().round_cutoffs(ids) if ids else []
    return sorted({cutoff for cutoff in cutoffs if cutoff.at < moment})


def replies_are_read(until: datetime) -> bool:
    """Return whether the mailbox has been read up to this time, so that no move is missed."""
    bookmark = Bookmark.main()
    return bookmark is None or (bookmark.heard_until is not None and bookmark.heard_until >= until)


def fair_to_stop(games: QuerySet[Game]) -> QuerySet[Game]:
    """Exclude games that wait for a turn email to be sent or for a reply to be processed."""
    kept = KeptMail.objects.filter(seat__game=OuterRef("pk"))
    return games.exclude(Q(Exists(kept)) | Q(clock_waits=Wait.NOT_TOLD))

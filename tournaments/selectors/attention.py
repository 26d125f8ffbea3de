"""What needs an organizer."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.models import LogEntry, Seat, Via
from games.outbox.models import Recipient
from tournaments.models import Entry, Tournament
from tournaments.selectors import leagues


class Trouble(NamedTuple):
    bounces: bool
    stopped_mail: bool
    never_moves: bool


def entries_with_trouble(tournament: Tournament) -> list[tuple[Entry, Trouble]]:
    """Every entry, with what is wrong with it if anything."""
    entries = list(leagues.entries().filter(tournament=tournament))
    mailed = {entry: (entry.player and entry.player.email) or entry.email for entry in entries}
    known = Recipient.objects.in_bulk(list(mailed.values()), field_name="email")
    silent = _silent_players(tournament)

    def trouble(entry: Entry) -> Trouble:
        recipient = known.get(mailed[entry], Recipient())
        never_moves = entry.player is not None and entry.player.pk in silent
        return Trouble(bool(recipient.bounced_at), bool(recipient.stopped_at), never_moves)

    return [(entry, trouble(entry)) for entry in entries]


def _silent_players(tournament: Tournament) -> set[int]:
    """Those whose time has run out here, and who have not made one move."""

    def players(**logged: object) -> QuerySet[Seat, int]:
        own = LogEntry.objects.filter(game=OuterRef("game"), seat=OuterRef("index"), **logged)
        seats = Seat.objects.filter(Exists(own), game__terms=tournament.terms_id)
        return seats.values_list("player", flat=True)

    return set(players(via=Via.TIMEOUT)) - set(players(via__in=Via.chosen()))

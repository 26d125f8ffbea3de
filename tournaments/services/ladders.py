"""What an organizer does to a ladder as a whole."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Terms
from games.outbox.models import Priority
from games.outbox.queue import enqueue_many
from games.refusals import Conflict, Invalid
from tournaments.ladder import Limits
from tournaments.models import Entry, Ladder, LadderStep, League, Tournament
from tournaments.services import standings
from tournaments.services.events import announce
from tournaments.services.locking import locked, locked_league

# Each setting that is kept in the terms, and its column there. The others are `Limits`.
IN_TERMS = {
    "name": "title",
    "turn_seconds": "turn_seconds",
    "on_timeout": "on_timeout",
    "visibility": "visibility",
}


def create(league: League, name: str, *, by: User, **settings: object) -> Tournament:
    """A ladder that takes entries, but no challenges until it is started."""
    with locked_league(league.pk):
        terms = Terms.objects.create()
        terms.organizers.set(league.organizers.all())
        tournament = league.tournaments.create(terms=terms, format=Tournament.Format.LADDER)
        Ladder.objects.create(tournament=tournament)
        terms.link = tournament.get_absolute_url()
        _apply(tournament, {"name": name, **settings})
        announce("tournament.created", tournament, by=by.pk)
        return tournament


def configure(tournament: Tournament, *, by: User, **settings: object) -> Tournament:
    """Change some settings. A new clock applies from each game's next turn."""
    with locked(tournament) as tournament:
        _apply(tournament, settings)
        announce("tournament.changed", tournament, by=by.pk, settings=settings)
        return tournament


def start(tournament: Tournament, *, by: User) -> Tournament:
    """Put those who have accepted on the rungs, in seeding order, and allow challenges."""
    with locked(tournament) as tournament:
        if tournament.started_at:
            raise Conflict("already_started", _("The ladder is already open."))
        tournament.started_at = timezone.now()
        tournament.save(update_fields=["started_at"])
        entries = list(tournament.entries.filter(state=Entry.State.ACTIVE))
        seat_newcomers(tournament, entries)
        announce("tournament.started", tournament, by=by.pk)
        enqueue_many("ladder_opened", Priority.BULK, ({"entry": entry.pk} for entry in entries))
        return tournament


def move(entry: Entry, rung: int, *, by: User, reason: str) -> None:
    """Put an entry on a rung. Those in between shift by one."""
    with locked(entry.tournament) as tournament:
        if not tournament.standings.filter(entry=entry).exists():
            raise Conflict("not_on_ladder", _("That player is not on the ladder."))
        lowest = tournament.standings.count()
        if not 1 <= rung <= lowest:
            raise Invalid(_("The rungs go from 1 to %(lowest)s.") % {"lowest": lowest})
        kind = LadderStep.Kind.MOVE
        tournament.steps.create(kind=kind, entry=entry, rung=rung, by=by, reason=reason)
        standings.rank(tournament)
        announce("entry.moved", tournament, entry=entry.pk, rung=rung, by=by.pk, reason=reason)


def seat_newcomers(tournament: Tournament, entries: list[Entry]) -> None:
    """Add rungs at the bottom of an open ladder. The caller holds the league's lock."""
    if tournament.started_at and entries:
        LadderStep.objects.bulk_create(
            LadderStep(tournament=tournament, kind=LadderStep.Kind.JOIN, entry=entry)
            for entry in entries
        )
        standings.rank(tournament)


def unseat(tournament: Tournament, entry: Entry, by: User) -> None:
    """Take an entry's rung out of an open ladder. The caller holds the league's lock."""
    if tournament.started_at:
        tournament.steps.create(kind=LadderStep.Kind.WITHDRAW, entry=entry, by=by)
        standings.rank(tournament)


def _apply(tournament: Tournament, settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        if name in Limits._fields:
            setattr(tournament.ladder, name, value)
        else:
            setattr(tournament.terms, IN_TERMS[name], value)
    tournament.ladder.save()
    tournament.terms.save()

"""A ladder's rungs, and who is available on them."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import LogEntry, Via
from games.refusals import Conflict, Invalid
from tournaments.models import Act, Entry, LadderStep, Result, Table, Tournament
from tournaments.services import standings
from tournaments.services.events import announce, audit, tell_players
from tournaments.services.locking import call_sweep, locked_entry, save

Kind = LadderStep.Kind


def move(entry: Entry, rung: int, *, by: User, reason: str) -> Entry:
    """Put an entry on a rung. Those in between shift by one."""
    with locked_entry(entry) as entry:
        tournament = _ladder_of(entry)
        lowest = tournament.standings.count()
        if not 1 <= rung <= lowest:
            raise Invalid(_("The rungs go from 1 to %(lowest)s.") % {"lowest": lowest})
        tournament.steps.create(kind=Kind.MOVE, entry=entry, rung=rung, by=by, reason=reason)
        standings.rank(tournament)
        announce("entry.moved", tournament, entry=entry.pk, rung=rung, by=by.pk, reason=reason)
        audit(Act.MOVED, tournament, by, member=entry.member, detail=rung, reason=reason)
        return entry


def set_paused(entry: Entry, paused: bool, *, by: User, reason: str = "") -> Entry:
    """A paused player keeps their rung, and gets no new game. Resuming is also a sign of life."""
    with locked_entry(entry) as entry:
        tournament = _ladder_of(entry)
        save(entry, paused=paused, active_at=timezone.now(), warned_at=None)
        announce("entry.paused" if paused else "entry.resumed", tournament, entry=entry.pk)
        if by != entry.player:
            act = Act.PAUSED if paused else Act.RESUMED
            audit(act, tournament, by, member=entry.member, reason=reason)
        call_sweep(tournament)
        return entry


def seat(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Newcomers start at the bottom. The caller holds the league's lock, as for what follows.

    Whoever was invited before the opening and answers late takes the rung of their seed, so that
    an existing ladder moves in whole.
    """
    seeds = list(tournament.standings.values_list("entry__seed", flat=True))
    steps = []
    for entry in entries:
        is_founder = tournament.started_at and entry.created_at <= tournament.started_at
        is_late = seeds and is_founder and not entry.steps.exists()
        rung = 1 + sum(seed < entry.seed for seed in seeds) if is_late else None
        steps.append(LadderStep(tournament=tournament, kind=Kind.JOIN, entry=entry, rung=rung))
        if seeds:
            seeds.append(entry.seed)
    LadderStep.objects.bulk_create(steps)
    fresh = {"active_at": timezone.now(), "warned_at": None, "paused": False}
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(**fresh)
    standings.rank(tournament)


def unseat(entry: Entry, by: User | None, reason: str) -> None:
    entry.tournament.steps.create(kind=Kind.WITHDRAW, entry=entry, by=by, reason=reason)
    standings.rank(entry.tournament)


def count_result(table: Table, result: Result) -> None:
    table.tournament.steps.create(kind=Kind.RESULT, table=table, at=result.ended_at)

    def logged(*via: str) -> Exists:
        own = LogEntry.objects.filter(game=table.game_id or 0, seat=OuterRef("index"))
        return Exists(own.filter(via__in=via))

    silent = table.chairs.filter(logged(Via.TIMEOUT), ~logged(*Via.chosen(), Via.PLAN))
    present = table.chairs.exclude(pk__in=silent).values("entry")
    Entry.objects.filter(pk__in=present).update(active_at=timezone.now(), warned_at=None)
    # Or everyone below them could collect a free win.
    absent = Entry.objects.filter(pk__in=silent.values("entry"), paused=False)
    for entry in absent.filter(state=Entry.State.ACTIVE).exclude(challenges_made=table.pk):
        save(entry, paused=True)
        reason = _("Their time ran out before their first move.")
        audit(Act.PAUSED, table.tournament, None, member=entry.member, reason=reason)
        tell_players([entry.pk], "paused")


def _ladder_of(entry: Entry) -> Tournament:
    if not (entry.is_active and entry.tournament.is_ladder and entry.tournament.started_at):
        raise Conflict("not_on_ladder", _("That player is not on the ladder."))
    return entry.tournament

"""Drafting, publishing and ending rounds."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Via
from games.refusals import Conflict
from tournaments.models import Act, Round, Table, Tournament
from tournaments.models.tournament import new_seed
from tournaments.selectors import leagues, rounds, tables
from tournaments.services import pairings, results, seating, settings
from tournaments.services.events import announce, audit, tell_organizers, tell_players
from tournaments.services.locking import call_sweep, locked, save
from tournaments.services.pairings import Tables


def draft(
    tournament: Tournament, *, by: User, tables: Tables | None = None, afresh: bool = False
) -> Round:
    """The next round, for organizers to look over. With `afresh`, a draft is paired again."""
    with locked(tournament) as tournament:
        _require_ready(tournament)
        if afresh:
            tournament.rounds.filter(is_draft=True).delete()
            save(tournament, seed=new_seed())
        round_ = pairings.next_round(tournament, tables)
        audit(Act.DRAFTED, tournament, by, detail=_named(round_, by_hand=tables is not None))
        return round_


def publish(tournament: Tournament, *, by: User, tables: Tables | None = None) -> Round:
    with locked(tournament) as tournament:
        _require_ready(tournament)
        if not tournament.started_at:
            raise Conflict("not_started", _("Start the tournament, which publishes round 1."))
        round_ = open_next(tournament, by=by, tables=tables)
        call_sweep(tournament, stale=True)
        return round_


def open_next(tournament: Tournament, *, by: User | None, tables: Tables | None = None) -> Round:
    """The caller holds the league's lock, and knows that every table so far has its result."""
    round_, now = pairings.next_round(tournament, tables), timezone.now()
    tournament.rounds.filter(ended_at=None).exclude(opened_at=None).update(ended_at=now)
    upcoming = rounds.upcoming(tournament)
    opening = list(upcoming) if tournament.all_at_once else [round_]
    upcoming.update(is_draft=False)
    ends_at = now + timedelta(days=tournament.round_days) if tournament.round_days else None
    for each in opening:
        save(each, is_draft=False, opened_at=now, ends_at=ends_at)
        announce("round.published", tournament, round=each.number)
    seating.start_games(tournament, Table.objects.filter(round__in=opening))
    if not (tournament.in_person or tournament.all_at_once):
        tell_players(round_.byes.values_list("pk", flat=True), "bye")
    audit(Act.PUBLISHED, tournament, by, detail=_named(round_, by_hand=tables is not None))
    save(tournament, standings_stale=True)
    return opening[0]


def set_end(round_: Round, ends_at: datetime | None, *, by: User, reason: str = "") -> Round:
    with locked(round_.tournament) as tournament:
        round_ = _under_way(round_)
        settings.require_future(ends_at)
        save(round_, ends_at=ends_at, ended_at=None)
        audit(Act.ROUND_DATED, tournament, by, detail=round_, reason=reason)
        call_sweep(tournament)
        return round_


def end(round_: Round, *, by: User | None, reason: str = "") -> Round:
    """Score its unfinished games as they stand. On its date, they may be left to the organizer."""
    with locked(round_.tournament) as tournament:
        round_ = _under_way(round_) if by else round_
        if by or tournament.unfinished == Tournament.Unfinished.SCORE:
            seating.stop_games(round_.tables.all(), Via.FORCED)
            results.collect(tournament.league)
        audit(Act.ROUND_ENDED, tournament, by, detail=round_, reason=reason)
        if round_.tables.filter(result=None).exists():
            save(round_, ended_at=timezone.now())
            tell_organizers(tournament, "overdue")
        return round_


def add_table(
    tournament: Tournament, entries: Sequence[int], *, by: User, reason: str = ""
) -> Table:
    """One more table in the latest round, as for a late joiner. Its players lose their byes."""
    with locked(tournament) as tournament:
        round_ = rounds.latest(tournament)
        if not (tournament.is_running and round_) or round_.is_knockout:
            raise Conflict("no_round", _("A table can only join a round outside a knockout."))
        playing = set(leagues.playing(tournament).values_list("pk", flat=True))
        seating.require_tables([entries], playing, once=True)
        round_.byes.remove(*entries)
        save(round_, ended_at=None, ends_at=None if round_.ended_at else round_.ends_at)
        table = seating.play_now(tournament, entries, round_)
        audit(Act.TABLE_ADDED, tournament, by, table=table, reason=reason)
        call_sweep(tournament, stale=True)
        return tables.tables().get(pk=table.pk)


def _require_ready(tournament: Tournament) -> None:
    if tournament.is_ladder:
        raise Conflict("no_rounds", _("A ladder has no rounds."))
    if tournament.closed_at:
        raise Conflict("closed", _("The tournament is closed."))
    results.collect(tournament.league)  # A game that has just ended counts, swept or not.
    if count := tables.undecided(tournament).count():
        message = _("This round still has tables without a result: %(count)s.")
        raise Conflict("round_unfinished", message % {"count": count})


def _under_way(round_: Round) -> Round:
    undecided = Round.objects.filter(pk=round_.pk, tables__isnull=False, tables__result=None)
    if found := undecided.exclude(opened_at=None).first():
        return found
    raise Conflict("not_under_way", _("That round is not under way."))


def _named(round_: Round, *, by_hand: bool) -> str:
    return _("%(round)s, set by hand") % {"round": round_} if by_hand else str(round_)

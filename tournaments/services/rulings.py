"""Disputes, and what an organizer can rule besides a correction."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Via
from games.refusals import Conflict, Forbidden, Invalid
from tournaments.models import Act, Challenge, Entry, LadderStep, Table, Tournament
from tournaments.scoring import Mark
from tournaments.selectors import leagues, tables
from tournaments.services import results, seating
from tournaments.services.events import announce, audit, tell_organizers, tell_players
from tournaments.services.locking import call_sweep, locked, locked_entry, locked_table, save


def dispute(table: Table, *, by: User, reason: str) -> Table:
    with locked_table(table) as table:
        if (chair := table.chairs.filter(member__user=by).first()) is None:
            raise Forbidden("no_seat", _("Only those who sat at a table can dispute its result."))
        results.collect(table.tournament.league)
        if not table.results.exists():
            raise Conflict("no_result", _("This table has no result yet."))
        if table.disputes.update_or_create(
            defaults={"reason": reason}, member=chair.member, answered_at=None
        )[1]:
            announce("result.disputed", table.tournament, table=table.pk)
            tell_organizers(table.tournament, "dispute")
        return tables.tables().get(pk=table.pk)


def uphold(table: Table, *, by: User, reason: str) -> Table:
    with locked_table(table) as table:
        if not table.disputes.filter(answered_at=None).exists():
            raise Conflict("no_dispute", _("Nobody disputes this result."))
        results.note_ruling(table, Act.UPHELD, by, reason)
        return tables.tables().get(pk=table.pk)


def void(table: Table, *, by: User, reason: str) -> Table:
    """The table counts for nothing. A game under way is ended."""
    with locked_table(table) as table:
        results.end_game(table, Via.FORCED)
        if not (table.result and table.result.void):
            results.record(table, [], [], by=by, reason=reason)
            results.note_ruling(table, Act.VOIDED, by, reason)
        return tables.tables().get(pk=table.pk)


def replay(table: Table, *, by: User, reason: str) -> Table:
    """The same seats play again, with a new deal. Until they finish, the table has no result."""
    with locked_table(table) as table:
        tournament = table.tournament
        if tournament.signed_off_at or (table.round and not table.round.opened_at):
            raise Conflict("not_under_way", _("No game can be played at that table now."))
        results.end_game(table, Via.FORCED)
        results.record(table, [], [], by=by, reason=reason)  # Keeps the old game in the history.
        LadderStep.objects.filter(table=table).delete()
        save(table, result=None, game=None)
        seating.start_games(tournament, Table.objects.filter(pk=table.pk))
        results.note_ruling(table, Act.REPLAYED, by, reason)
        return tables.tables().get(pk=table.pk)


def record_face_to_face(
    tournament: Tournament, marks: Mapping[int, Mark], *, by: User, reason: str = ""
) -> Table:
    """A ladder's game that was played at a real table. Of two, the lower is the challenger."""
    with locked(tournament) as tournament:
        if not (tournament.is_ladder and tournament.is_running):
            raise Conflict("not_open", _("Only an open ladder takes a game at any time."))
        playing = leagues.playing(tournament).order_by("standing__position")
        ranked = list(playing.values_list("pk", flat=True))
        seating.require_tables([list(marks)], ranked, once=True)
        [table] = seating.set_tables(tournament, [list(marks)])
        if len(marks) == 2 and not tournament.ladder.self_pairing:
            defender, challenger = sorted(marks, key=ranked.index)
            Challenge.objects.create(table=table, challenger_id=challenger, defender_id=defender)
        return results.enter(table, marks, by=by, reason=reason)


def penalize(entry: Entry, points: float, *, by: User, reason: str) -> Entry:
    with locked_entry(entry) as entry:
        tournament = entry.tournament
        if entry.member is None or not tournament.started_at:
            raise Conflict("not_playing", _("That entry has not played here."))
        if not points:
            raise Invalid(_("Give the points to take off, or a negative number to give back."))
        entry.penalties.create(points=points, reason=reason)
        audit(
            Act.PENALIZED,
            tournament,
            by,
            member=entry.member,
            detail=f"{-points:+g}",
            reason=reason,
        )
        announce("entry.penalized", tournament, player=entry.player, entry=entry.pk, points=points)
        tell_players([entry.pk], "penalty")
        call_sweep(tournament, stale=True)
        return entry

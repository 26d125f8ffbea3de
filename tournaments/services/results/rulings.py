"""Disputing a result, and an organizer's rulings other than entering scores."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat, Via
from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Forbidden, Invalid, NothingDone
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.mail_kinds import ToOrganizers, ToPlayer
from tournaments.models import Act, Chair, Entry, LadderStep, Member, Table
from tournaments.selectors import leagues, matches, tables
from tournaments.services.core import admission, brackets, penalties, recording, seating, staging
from tournaments.services.core.locking import locked_entry, locked_table
from tournaments.services.core.notifications import (
    announce,
    audit,
    request_sweep,
    tell_organizers,
    tell_players,
)
from tournaments.stages import Stage

MOST_DISPUTES = 10


def dispute(table: Table, *, by: User | Member, reason: Text) -> Table:
    """Dispute the table's result. A new reason is added to the player's earlier ones.

    `by` is a member if they came by an emailed link, since they may have no account.
    """
    with locked_table(table, during=stages.STARTED) as table:
        if isinstance(by, Member):
            chair = table.chairs.filter(member=by).first()
        else:
            chair = tables.chair_of(by, table)
        if chair is None:
            raise Forbidden("no_seat", _("Only the players of a game can dispute its result."))
        if not table.results.exists():
            raise Conflict("no_result", _("This table has no result yet."))
        unanswered = table.disputes.filter(member=chair.member, answered_at=None)
        earlier = list(unanswered.values_list("reason", flat=True))
        if reason not in earlier:
            require_room_for_dispute(earlier)
            made = table.disputes.create(member=chair.member, reason=reason)
            tell_organizers(table.tournament, ToOrganizers.DISPUTE, dispute=made.pk)
        if not earlier:
            announce("result.disputed", table.tournament, table=table.pk)
        return tables.tables().get(pk=table.pk)


def dispute_game(seat: Seat, reason: str) -> None:
    """Dispute the result of the table at which this seat's game was played."""
    chairs = Chair.objects.filter(table__game=seat.game_id, index=seat.index)
    if (chair := chairs.first()) is None:
        raise Conflict("replayed", _("This game was restarted, so its result does not count."))
    dispute(chair.table, by=chair.member, reason=reason)


def require_room_for_dispute(earlier: Sequence[Text]) -> None:
    if len(earlier) >= MOST_DISPUTES:
        said = _("You have disputed this result ten times. Wait for an organizer to answer.")
        raise Conflict("too_many_disputes", said)


def uphold(table: Table, *, by: User, reason: str) -> Table:
    with locked_table(table, during=stages.STARTED) as table:
        if not table.disputes.filter(answered_at=None).exists():
            raise Conflict("no_dispute", _("Nobody disputes this result."))
        note_ruling(table, Act.UPHELD, by, reason)
        return tables.tables().get(pk=table.pk)


def void(table: Table, *, by: User, reason: str) -> Table:
    """Make the table count for nothing. A game under way is stopped."""
    with locked_table(table, during=stages.STARTED) as table:
        if table.result and table.result.void:
            raise NothingDone(tables.tables().get(pk=table.pk), _("That result is already void."))
        recording.end_game(table, Via.FORCED)
        staging.reopen(table.tournament, by, reason)
        recording.record(table, [], [], by=by, reason=reason)
        note_ruling(table, Act.VOIDED, by, reason)
        return tables.tables().get(pk=table.pk)


def replay(table: Table, *, by: User, reason: str) -> Table:
    """Start a new game with the same seats. The table has no result until that ends."""
    with locked_table(table, during=stages.UNSIGNED, code="not_under_way") as table:
        if table.round and not table.round.opened_at:
            raise Conflict("not_under_way", _("No game can be played at that table now."))
        is_fresh = table.result is None and not (table.game and table.game.sequence)
        if is_fresh and table.results.exists():
            message = _("That game has just been restarted, and nobody has moved yet.")
            raise NothingDone(tables.tables().get(pk=table.pk), message)
        if not all(entry.can_play for entry in table.entries):
            raise Conflict(
                "not_playing", _("One of the players has left. Void or correct the result instead.")
            )
        if matches.is_needless(table):
            raise Conflict("not_under_way", _("The match was decided before that game."))
        recording.end_game(table, Via.FORCED)
        # A void result keeps the old game in the table's history.
        recording.record(table, [], [], by=by, reason=reason, stands=False)
        LadderStep.objects.filter(table=table).delete()
        save(table, result=None, game=None, misseats=False, is_held=False)
        if table.round:
            seating.reopen(table.round)
        seating.start_games(table.tournament, Table.objects.filter(pk=table.pk))
        note_ruling(table, Act.REPLAYED, by, reason)
        return tables.tables().get(pk=table.pk)


def reseat(table: Table, *, by: User, replay: bool, reason: str = "") -> Table:
    """Decide about a later round that the wrong player has played: replay it, or let it stand."""
    with locked_table(table, during=stages.UNSIGNED) as table:
        tournament = table.tournament
        if not table.misseats:
            raise Conflict("nothing_to_choose", _("There is nothing to decide about this table."))
        if replay and not tournament.is_running:  # Reopen the season for the new games.
            save(tournament, closes_at=None)
            staging.enter(tournament, Stage.PLAYING)
            for entry in leagues.playing(tournament):
                if not entry.can_play:
                    admission.release(tournament, entry, None, phrases.LEFT_LEAGUE)
        if replay:
            brackets.play_again(table, by, reason)
        else:
            save(table, misseats=False)
            audit(Act.NOT_RESEATED, tournament, by, table=table, reason=reason)
        request_sweep(tournament)
        return tables.tables().get(pk=table.pk)


def penalize(entry: Entry, points: float, *, by: User, reason: str) -> Entry:
    with locked_entry(entry, during=stages.STARTED, code="not_playing") as entry:
        tournament = entry.tournament
        if entry.member is None:
            raise Conflict("not_playing", _("That player has not played in this season."))
        if not points:
            raise Invalid(
                _("Enter the points to deduct, or a negative number to give points back.")
            )
        staging.reopen(tournament, by, reason)
        penalties.give(entry, points, by=by, reason=reason)
        return entry


def note_ruling(table: Table, act: Act, by: User, reason: str) -> None:
    """Mark the table's disputes as answered, log the ruling, and email the table's players."""
    table.disputes.filter(answered_at=None).update(answered_at=timezone.now())
    audit(act, table.tournament, by, table=table, reason=reason)
    if act != Act.RESULT_ENTERED:  # The game's own result email covers that case.
        tell_players(table.chairs.values_list("entry", flat=True), ToPlayer.RULING, table=table.pk)
    request_sweep(table.tournament)

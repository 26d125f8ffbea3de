"""Starting, closing and signing off a season."""

from django.utils.translation import gettext as _

from splendor_site.accounts.models import Invitation, User
from splendor_site.core.errors import Conflict, Invalid, NothingDone
from splendor_site.mail.outbox.models import Priority, Share
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments import stages
from tournaments.formats.values import Stake, Tables
from tournaments.mail_kinds import LeagueMail, ToPlayer
from tournaments.models import Act, Tournament
from tournaments.selectors import leagues, rankings, tables
from tournaments.services.core import (
    divisions,
    latecomers,
    recording,
    rungs,
    seating,
    staging,
    standings,
)
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import announce, audit, request_sweep, tell_players
from tournaments.services.seasons import rounds
from tournaments.stages import Stage

RANKED_AT_ONCE = 500  # The first standings of more players than this are left to the sweep.
# The most final standings to email to players who were entered in person and never consented.
MOST_UNASKED = 100


def start(tournament: Tournament, *, by: User | None, tables: Tables | None = None) -> Tournament:
    """Open a ladder or publish the first round, with the players who have accepted."""
    with locked(tournament, during={Stage.ENTERING}, code="already_started") as tournament:
        system = tournament.system
        if tables and not system.has_rounds:
            raise Invalid(_("A ladder has no rounds, so you cannot set its tables."))
        if tables:
            divisions.follow_tables(tournament, tables, by)
        divisions.fix_at_start(tournament)
        staging.enter(tournament, Stage.PLAYING)
        announce("tournament.started", tournament)
        audit(Act.STARTED, tournament, by)
        if system.has_rounds:
            rounds.open_next(tournament, by=by, tables=tables)
            latecomers.place_the_unseated(tournament)
            if tournament.entries.count() <= RANKED_AT_ONCE:
                standings.rank(tournament)
        else:
            rungs.seat(tournament, playing := list(leagues.playing(tournament)))
            each = ((e.player.pk if e.player else None, {"entry": e.pk}) for e in playing)
            enqueue_many(LeagueMail.LADDER_OPENED, Priority.BULK, each)
            if not tournament.league.paused_at:
                rungs.seat_free(tournament, is_opening=True)
        return tournament


def close(tournament: Tournament, *, by: User | None, reason: str = "") -> Tournament:
    """Close the season, so that no more games start.

    Games under way are scored as they stand or left to an organizer, as its settings say.
    """
    with locked(tournament, during=stages.STARTED) as tournament:
        if not tournament.is_running:
            raise NothingDone(tournament, _("The season has already ended."))
        _close(tournament, by, reason)
        return tournament


def sign_off(tournament: Tournament, *, by: User, share_ties: bool = False) -> Tournament:
    """Make the standings final, and email them to the players.

    Raises `Conflict` while a result, a dispute or a tie that matters is open.
    """
    with locked(tournament, during=stages.STARTED) as tournament:
        if tournament.is_signed_off:
            raise NothingDone(tournament, _("The standings are already final."))
        if tables.undecided(tournament).exists():
            raise Conflict("round_unfinished", _("Some tables have no result yet."))
        if tables.disputes(tournament).exists():
            raise Conflict("disputed", _("Decide the disputed results first."))
        if tables.misseating(tournament).exists():
            message = _(
                "A changed result means that a different player should have advanced. Replay or "
                "keep the later round first."
            )
            raise Conflict("misseated", message)
        if tournament.is_running:
            _close(tournament, by, "")
        standings.refresh(tournament)
        stakes = {tie.stake for tie in rankings.ties(tournament)}
        if Stake.DIVISION in stakes:
            message = _(
                "Players are tied for promotion or relegation. Start a play-off or draw lots."
            )
            raise Conflict("tied", message)
        if Stake.TITLE in stakes and not share_ties:
            message = _("Players are tied for the title. Break the tie, or share the title.")
            raise Conflict("tied", message)
        staging.enter(tournament, Stage.SIGNED_OFF)
        announce("tournament.finished", tournament)
        audit(Act.SIGNED_OFF, tournament, by)
        _mail_the_standings(tournament)
        return tournament


def _close(tournament: Tournament, by: User | None, reason: str) -> None:
    staging.enter(tournament, Stage.CLOSED)
    tables.unstarted(tournament).delete()
    if tournament.unfinished == Tournament.Unfinished.SCORE:
        seating.stop_games(tournament.tables.all(), by)
    tournament.tables.filter(round__isnull=False, round__opened_at=None, result=None).delete()
    tournament.rounds.filter(opened_at=None, tables=None).delete()
    tournament.entries.update(waits="")
    unanswered = Invitation.objects.open().filter(entry__tournament=tournament)
    unanswered.update(state=Invitation.State.WITHDRAWN)
    recording.collect(tournament)
    announce("tournament.closed", tournament)
    audit(Act.CLOSED, tournament, by, reason=reason)
    request_sweep(tournament, stale=True)


def _mail_the_standings(tournament: Tournament) -> None:
    ranked = tournament.standings.values_list("entry", flat=True)
    tell_players(ranked.exclude(entry__member__user=None), ToPlayer.FINAL)
    unasked = ranked.filter(entry__member__user=None).exclude(entry__member__email="")
    tell_players(unasked[:MOST_UNASKED], ToPlayer.FINAL, share=Share.INVITED)

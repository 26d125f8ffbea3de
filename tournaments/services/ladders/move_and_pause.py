"""Moving a player to another rung, and pausing them."""

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Invalid, NothingDone
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Entry, LadderStep, Tournament
from tournaments.selectors import ladders
from tournaments.services.core import staging, standings
from tournaments.services.core.locking import locked_entry
from tournaments.services.core.notifications import announce, audit, request_sweep, tell_players


def move(entry: Entry, rung: int, *, by: User, reason: str) -> Entry:
    """Put an entry on a rung. The entries in between shift by one."""
    with locked_entry(entry, during=stages.STARTED, code="not_on_ladder") as entry:
        rungs = ladders.rungs(tournament := _ladder_of(entry))
        if not 1 <= rung <= len(rungs):
            raise Invalid(_("Enter a rank from 1 to %(lowest)s.") % {"lowest": len(rungs)})
        if rung == rungs[entry.pk]:
            raise NothingDone(entry, _("They already have that rank."))
        staging.reopen(tournament, by, reason)
        tournament.steps.create(
            kind=LadderStep.Kind.MOVE, entry=entry, rung=rung, by=by, reason=reason
        )
        standings.rank(tournament)
        announce("entry.moved", tournament, entry=entry.pk, rung=rung, by=by.pk, reason=reason)
        detail = phrases.to_rung(rung)
        audit(Act.MOVED, tournament, by, member=entry.member, detail=detail, reason=reason)
        tell_players([entry.pk], ToPlayer.MOVED)
        return entry


def set_paused(entry: Entry, paused: bool, *, by: User, reason: str = "") -> Entry:
    """Pause or resume a player. A paused player keeps their rung, and gets no new game.

    Either change also resets their idle time.
    """
    with locked_entry(entry, during=stages.STARTED, code="not_on_ladder") as entry:
        tournament = _ladder_of(entry)
        save(entry, paused=paused, active_at=timezone.now(), warned_at=None, waits="")
        announce("entry.paused" if paused else "entry.resumed", tournament, entry=entry.pk)
        if by != entry.player:
            act = Act.PAUSED if paused else Act.RESUMED
            audit(act, tournament, by, member=entry.member, reason=reason)
        request_sweep(tournament)
        return entry


def _ladder_of(entry: Entry) -> Tournament:
    if entry.tournament.system.has_rounds or not entry.is_active:
        raise Conflict("not_on_ladder", _("That player is not on the ladder."))
    return entry.tournament

"""Challenging another player on a ladder."""

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Forbidden, Invalid
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue
from tournaments import stages, wording
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Challenge, Entry, Table, Tournament
from tournaments.selectors import ladders, leagues, tables
from tournaments.services.core import seating, staging
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import announce


def challenge(tournament: Tournament, player: User, defender_id: int) -> Table:
    """Start a game between the player and the defender, with a random seat order.

    Raises `Forbidden`, `Invalid` or `Conflict` if the challenge is not allowed.
    """
    with locked(tournament, during=stages.ALWAYS) as tournament:
        challenger = leagues.entry_of(player, tournament)
        if not (challenger and challenger.is_active):
            raise Forbidden("not_entered", _("You are not on this ladder."))
        defender = leagues.entries().filter(tournament=tournament, pk=defender_id).first()
        if defender is None:
            raise Invalid(_("That opponent is not on this ladder."))
        _require_allowed(tournament, challenger, defender)
        [table] = seating.play_now(tournament, [[challenger.pk, defender.pk]])
        Challenge.objects.create(table=table, challenger=challenger, defender=defender)
        announce("challenge.made", tournament, player=defender.player, table=table.pk)
        # A defender who moves first gets a turn email now, and needs no second email.
        if tournament.in_person or table.entries[0] != defender:
            to = defender.player.pk if defender.player else None
            enqueue(LeagueMail.CHALLENGED, Priority.TURN, to=to, table=table.pk)
        return tables.tables().get(pk=table.pk)


def _require_allowed(tournament: Tournament, challenger: Entry, defender: Entry) -> None:
    if not tournament.system.takes_challenges:
        raise Conflict(
            "no_challenges", _("This ladder pairs players automatically, so you cannot challenge.")
        )
    staging.require(tournament, stages.RUNNING)
    situation = ladders.situation(tournament, ladders.rungs(tournament))
    if obstacle := situation.obstacle(challenger.pk, defender.pk):
        reason = wording.why_not(obstacle, situation, challenger.pk, defender.pk)
        raise Conflict(obstacle.value, reason)

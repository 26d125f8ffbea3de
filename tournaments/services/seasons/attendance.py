"""Recording who is present for the next heat of a season that is played in person."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from splendor_site.core.errors import Conflict, Invalid
from tournaments import stages
from tournaments.models import Tournament
from tournaments.selectors import leagues
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import request_sweep


def record(tournament: Tournament, present: Collection[int]) -> Tournament:
    """Mark all other entries as absent, until the next round is published.

    They are left out of a heat, or give up their place in the next phase.
    """
    with locked(tournament, during=stages.OPEN) as tournament:
        if not tournament.system.takes_attendance:
            raise Conflict(
                "no_attendance", _("Only heats that are played in person take attendance.")
            )
        playing = leagues.playing(tournament)
        if unknown := set(present).difference(playing.values_list("pk", flat=True)):
            raise Invalid(_("Entry %(entry)s is not among the players.") % {"entry": min(unknown)})
        if len(set(present)) < 2:
            raise Invalid(_("At least two players must be present."))
        changed = playing.filter(pk__in=present, is_present=False).update(is_present=True)
        changed += playing.exclude(pk__in=present).filter(is_present=True).update(is_present=False)
        if changed:
            tournament.rounds.filter(is_draft=True).delete()
            request_sweep(tournament)
        return tournament

"""Saving the page "Who is here?": its ticks and its walk-ins, unless the page is stale."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict
from splendor_site.core.lists import Player
from tournaments import stages
from tournaments.models import Entry, Tournament
from tournaments.selectors import leagues, roll_call
from tournaments.selectors.roll_call import Ticks
from tournaments.services.core.locking import locked
from tournaments.services.people import entries
from tournaments.services.seasons import attendance


def revise(
    tournament: Tournament,
    seen: Ticks,
    present: Collection[int],
    walk_ins: Sequence[Player] = (),
    *,
    by: User,
) -> list[Entry]:
    """Record the ticks from a page that showed `seen`. Enter the walk-ins, and return them.

    Raises `Conflict` if a round has been published since, or other ticks have been saved.
    """
    with locked(tournament, during=stages.OPEN) as tournament:
        stored = roll_call.ticks(tournament)
        if stored.after != seen.after:
            said = _("Those ticks were for an earlier round, so they were not saved.")
            raise Conflict("round_published", said)
        playing = set(leagues.playing(tournament).values_list("pk", flat=True))
        present = playing.intersection(present)
        if stored.present not in (seen.present & playing, present):
            said = _(
                "Someone else has changed this list, so nothing was saved. It now shows their "
                "ticks together with yours. Check it, and save again."
            )
            raise Conflict("attendance_changed", said)
        entered = entries.enter_listed(tournament, walk_ins, by=by) if walk_ins else []
        arrived = [entry for entry in entered if entry.is_active]
        attendance.record(tournament, present | {entry.pk for entry in arrived})
        return arrived

"""Making and replacing the link that an in-person season shows as a QR code."""

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict
from splendor_site.core.links import new_secret
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.models import Act, Room, Tournament
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import audit


def of(tournament: Tournament) -> Room:
    """Return the season's room. It is created when an organizer first asks for its link."""
    if not tournament.in_person:
        raise Conflict("not_in_person", _("Only a season in person has a page for a projector."))
    return Room.objects.get_or_create(tournament=tournament)[0]


def replace_link(tournament: Tournament, *, by: User) -> Room:
    with locked(tournament, during=stages.ALWAYS) as tournament:
        save(room := of(tournament), secret=new_secret())
        audit(Act.CHANGED, tournament, by, detail=phrases.NEW_ROOM_LINK)
        return room

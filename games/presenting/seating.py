"""Name a game's players and invitees, without revealing who owns an invited address."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from games.models import Seat
from games.selectors import Sight
from splendor_site.accounts import invitation_delivery
from splendor_site.accounts.models import User


class Place(NamedTuple):
    seat: Seat
    name: str
    trouble: invitation_delivery.Trouble | None


def places(seen: Sight, viewer: User | AnonymousUser) -> list[Place]:
    invitations = [seat.invitation for seat in seen.seats if not seat.is_taken and seat.invitation]
    troubles = invitation_delivery.troubles(invitations)
    return [
        Place(seat, _name(seen, seat, viewer), troubles.get(seat.invitation_id or 0))
        for seat in seen.seats
    ]


def opponents(seen: Sight, viewer: User | AnonymousUser) -> list[str]:
    return [_name(seen, seat, viewer) for seat in seen.opponents]


def _name(seen: Sight, seat: Seat, viewer: User | AnonymousUser) -> str:
    """Return the name to show for a seat. The host sees an invitee as they typed them.

    An invitee's account name is not used, since it would reveal who owns the address.
    """
    game = seen.game
    if seat.is_taken or game.started_at or game.rematch_of_id or not seat.invitation:
        return seat.name
    if viewer.pk and viewer.pk == game.host_id and not seat.invitation.by_name:
        return f"{seat.invitation.name} {seat.invitation.email}".strip()
    return seat.invitation.name or _("someone invited")

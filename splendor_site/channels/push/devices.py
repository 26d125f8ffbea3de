"""Adding and listing the browsers that a player has pushes sent to."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from games.models import Seat
from splendor_site.accounts.models import User
from splendor_site.channels import safe_http
from splendor_site.channels.push.keys import clean
from splendor_site.channels.push.models import Device
from splendor_site.core.errors import Invalid

MOST = 10  # For an account, and again for each link, so that a link cannot evict other devices.


class Owner(NamedTuple):
    """Who adds a device: a player's account, or the holder of their link or of a seat's."""

    player: User
    seat: Seat | None = None
    by_link: bool = False


def add(owner: Owner, endpoint: str, keys: Mapping[str, str]) -> Device:
    """Store a subscription or renew a known one. Beyond `MOST`, delete the oldest."""
    try:
        safe_http.parse(endpoint)
    except safe_http.Unreachable as error:
        raise Invalid(str(error)) from error
    fresh, own = {**clean(**keys), "failing_since": None, "error": ""}, owner._asdict()
    with transaction.atomic():
        User.objects.filter(pk=owner.player.pk).update(has_had_push=True)  # It is also the lock.
        device = Device.objects.update_or_create(**own, endpoint=endpoint, defaults=fresh)[0]
        surplus = Device.objects.filter(**own).order_by("-pk")[MOST:]
        Device.objects.filter(pk__in=[each.pk for each in surplus]).delete()
    owner.player.has_had_push = True
    return device


def shown_to(owner: Owner) -> QuerySet[Device]:
    """Return all of the player's devices, or for a link only those that were added with it."""
    own = owner._asdict() if owner.seat or owner.by_link else {"player": owner.player}
    return Device.objects.filter(**own).select_related("seat").order_by("pk")

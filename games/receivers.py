"""Signal receivers that update games when a user's time zone or email address changes."""

from django.dispatch import receiver

from games.notifications import mail_settings, player_links
from splendor_site.accounts.models import User
from splendor_site.accounts.signals import address_changed, address_left, zone_changed


@receiver(zone_changed)
def follow_zone(user: User, **_: object) -> None:
    mail_settings.follow_zone(user)


@receiver(address_changed)
def follow_address(user: User, **_: object) -> None:
    mail_settings.mail_waiting_turns(user)


@receiver(address_left)
def end_players_link(user: User, **_: object) -> None:
    """Revoke the player's link when an address is removed, since that mailbox still holds it."""
    player_links.end(user.pk)

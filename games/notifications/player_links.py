"""Create and revoke the secret link to all of a player's games, which is sent by email."""

from django.db import transaction

from games.models import PlayerLink, Seat
from games.notifications import push_hooks
from games.notifications.mail_kinds import GameMail
from splendor_site.accounts.models import User
from splendor_site.core.links import new_secret
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue


def of(player: User) -> PlayerLink:
    return PlayerLink.objects.get_or_create(player=player)[0]


def end(player_id: int | None) -> None:
    """Revoke the player's link and its push subscriptions. Their next email has the new link."""
    PlayerLink.objects.filter(player=player_id).update(secret=new_secret())
    push_hooks.push().revoke_player_link(player_id)


@transaction.atomic
def replace_all(player: User) -> None:
    """Revoke the player's link and all their seat links, and email them the new link.

    One email links to many games, so a leaked email exposes them all.
    """
    end(player.pk)
    seats = [Seat(pk=pk) for pk in player.seats.values_list("pk", flat=True)]  # With new secrets.
    Seat.objects.bulk_update(seats, ["secret"], batch_size=500)
    push_hooks.push().revoke_seat_links(seats)
    enqueue(GameMail.NEW_LINKS, Priority.AWAITED, to=player.pk, user=player.pk)

"""A game against bots for anyone, with or without an account."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.accounts.models import User
from games.models import Bot, Game, Seat, Terms
from games.models.terms import HOUR
from games.refusals import TooMany
from games.services import lobby

AN_HOUR_EACH, AN_HOUR_FOR_ALL_GUESTS = 10, 120
TURN_SECONDS = 7 * 24 * HOUR


@transaction.atomic
def start(player: User | None, bots: list[Bot], client: str) -> Seat:
    """The person moves first. `client` is whatever tells visitors apart, such as an address."""
    lately = Game.objects.filter(is_guests=True, created_at__gt=timezone.now() - timedelta(hours=1))
    wait = limits.wait_for(f"practice:{player.pk if player else client}", AN_HOUR_EACH, HOUR)
    if wait or (player is None and lately.count() >= AN_HOUR_FOR_ALL_GUESTS):
        raise TooMany(
            "too_many_games", _("That is enough practice games for one hour."), wait or HOUR
        )
    game = lobby.start([player or _("Guest"), *bots], Terms(turn_seconds=TURN_SECONDS), host=player)
    if player is None:
        Game.objects.filter(pk=game.pk).update(is_guests=True)
    return game.seat_at(0)

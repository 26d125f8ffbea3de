"""Accounts for bots. They have no email address, and a player's bots act through API tokens."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Forbidden
from splendor_site.core.rows import save

MOST = 10


@transaction.atomic
def create(owner: User, name: str) -> User:
    if owner.is_bot:
        raise Forbidden("bot_account", _("A bot account cannot create other bots."))
    if User.objects.select_for_update(no_key=True).get(pk=owner.pk).bots.count() >= MOST:
        raise Conflict("too_many_bots", _("You already have 10 bot accounts. Delete one first."))
    return owner.bots.create(name=name, password=make_password(None))


@transaction.atomic
def built_in(kind: str) -> User:
    """Return the account that holds a built-in bot's ratings. Nobody can act as it."""
    usual = {"name": kind.title(), "password": make_password(None)}
    user, is_new = User.objects.get_or_create(plays_as=kind, defaults=usual)
    if is_new:
        save(user, owner=user)
    return user

"""Accounts and their addresses. Addresses arrive here already cleaned."""

from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from games.accounts.models import Address, User


class Profile(NamedTuple):
    name: str = ""
    time_zone: str = ""


NO_PROFILE = Profile()


def owner_of(email: str) -> User | None:
    return User.objects.filter(addresses__email=email).first()


def account_for(email: str, profile: Profile = NO_PROFILE) -> User:
    """The account of a proven address, made if there is none. The profile only fills in blanks."""
    user = owner_of(email) or _create(email)
    if profile != NO_PROFILE:
        user.name = user.name or profile.name
        user.time_zone = user.time_zone or profile.time_zone
        user.save(update_fields=["name", "time_zone"])
    return user


def rename(user: User, name: str) -> None:
    user.name = name
    user.save(update_fields=["name"])


def change(user: User, **settings: object) -> None:
    for name, value in settings.items():
        setattr(user, name, value)
    user.save(update_fields=list(settings))


def make_staff(user: User) -> None:
    user.is_staff = True
    user.save(update_fields=["is_staff"])


def _create(email: str) -> User:
    try:
        with transaction.atomic():
            user = User.objects.create(email=email, password=make_password(None))
            Address.objects.create(user=user, email=email)
            return user
    except IntegrityError:  # Another request made it first.
        return User.objects.get(addresses__email=email)

"""Queries about a league's friendly games."""

from django.db.models import QuerySet
from django.utils import timezone

from splendor_site.accounts.models import User
from tournaments.models import League, Member, OpenTable


def waiting() -> QuerySet[OpenTable]:
    """Return the open tables of all leagues that can still be joined."""
    found = OpenTable.objects.filter(closes_at__gt=timezone.now())
    return found.select_related("host", "league").prefetch_related("players").order_by("pk")


def of(league: League) -> QuerySet[OpenTable]:
    return waiting().filter(league=league)


def open_to(user: User) -> QuerySet[OpenTable]:
    """Return the open tables in the leagues that the user is a member of."""
    return waiting().filter(league__in=user.memberships.filter(left_at=None).values("league"))


def clubmates(league: League, user: User) -> QuerySet[Member]:
    """Return the other members who have an active account with an email address."""
    joined = league.members.filter(left_at=None, user__is_active=True, user__email__isnull=False)
    return joined.exclude(user=user).select_related("user").order_by("user__name", "pk")

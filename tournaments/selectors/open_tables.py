"""Friendly games within a league."""

from django.db.models import QuerySet
from django.utils import timezone

from splendor_site.accounts.models import User
from tournaments.models import League, Member, OpenTable


def waiting() -> QuerySet[OpenTable]:
    found = OpenTable.objects.filter(closes_at__gt=timezone.now())
    return found.select_related("host", "league").prefetch_related("players").order_by("pk")


def of(league: League) -> QuerySet[OpenTable]:
    return waiting().filter(league=league)


def before(user: User) -> QuerySet[OpenTable]:
    return waiting().filter(league__in=user.memberships.filter(left_at=None).values("league"))


def clubmates(league: League, user: User) -> QuerySet[Member]:
    """Those who have joined, and can be mailed."""
    joined = league.members.filter(left_at=None, user__is_active=True, user__email__isnull=False)
    return joined.exclude(user=user).select_related("user").order_by("user__name", "pk")

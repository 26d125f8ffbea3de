"""Which webhooks a user may manage."""

from django.db.models import Q, QuerySet

from splendor_site.accounts.models import User
from splendor_site.channels.webhooks.models import Webhook


def webhooks_run_by(user: User) -> QuerySet[Webhook]:
    return Webhook.objects.filter(
        Q(owner=user, league=None) | Q(league__in=user.leagues_organized.all())
    )

"""Making and managing webhooks."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.channels import safe_http
from splendor_site.channels.events import sequencing
from splendor_site.channels.webhooks.models import Delivery, Webhook
from splendor_site.core import rate_limits
from splendor_site.core.errors import Conflict, Invalid, TooMany
from splendor_site.core.rows import save
from splendor_site.core.wake import wake
from tournaments.models import Act, League
from tournaments.services.core.notifications import audit

MOST = 10
TESTS_A_MINUTE = 10


def create(owner: User, url: str, league: League | None = None, **options: object) -> Webhook:
    try:
        safe_http.parse(url)
    except safe_http.Unreachable as error:
        raise Invalid(str(error)) from error
    sequencing.catch_up()  # So that it gets nothing from before it was made.
    with transaction.atomic():
        if (
            league.webhooks.all() if league else owner.webhooks.filter(league=None)
        ).count() >= MOST:
            raise Conflict("too_many_webhooks", _("The limit is 10 webhooks. Delete one first."))
        if league:
            audit(Act.WEBHOOK_ADDED, league, owner)
        return owner.webhooks.create(url=url, league=league, **options)


def change(webhook: Webhook, **posts: bool) -> Webhook:
    """Choose what a chat gets. A JSON webhook gets every event, whatever is chosen."""
    save(webhook, **posts)
    return webhook


@transaction.atomic
def delete(webhook: Webhook, *, by: User) -> None:
    if webhook.league:
        audit(Act.WEBHOOK_REMOVED, webhook.league, by)
    webhook.delete()


@transaction.atomic
def test(webhook: Webhook) -> Delivery:
    """Send a test now. It also ends a back-off, and enables a webhook that was disabled."""
    if wait := rate_limits.wait_for(f"webhook-test:{webhook.owner_id}", TESTS_A_MINUTE, 60):
        raise TooMany("throttled", _("Too many tests. Try again in a minute."), wait)
    failing = Webhook.objects.filter(pk=webhook.pk).exclude(failing_since=None)
    failing.update(disabled_at=None, failing_since=None, due_at=timezone.now())
    wake("webhooks.deliver")
    return webhook.deliveries.create()

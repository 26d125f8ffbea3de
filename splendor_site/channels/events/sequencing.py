"""Give events their positions in the feeds.

Ids are assigned before commit, and transactions commit in any order, so a client that paged by id
could miss an event. Positions are assigned after commit, by one writer at a time.
"""

from django.db import transaction
from django.db.models import F, Q

from games.models import Event, Seat
from splendor_site.channels.events import selectors
from splendor_site.channels.webhooks.models import Delivery, Sequence, Webhook
from splendor_site.core.wake import wake
from tournaments.models import Member

BATCH = 5000


def catch_up() -> int:
    """Number the committed events and queue their webhooks. Return the last position."""
    unnumbered = Event.objects.filter(position=None).order_by("pk").values_list("pk", flat=True)
    is_behind = unnumbered.exists()
    while is_behind:
        with transaction.atomic():
            sequence = Sequence.objects.select_for_update().get_or_create(pk=1)[0]
            ids = list(unnumbered[:BATCH])
            if ids:
                shift = max(sequence.last + 1 - ids[0], 0)
                Event.objects.filter(pk__in=ids).update(position=F("pk") + shift)
                _fan_out(sequence.last, ids[-1] + shift)
                Sequence.objects.update(last=ids[-1] + shift)
        is_behind = len(ids) == BATCH
    return Sequence.objects.values_list("last", flat=True).first() or 0


def _fan_out(after: int, last: int) -> None:
    """Queue a delivery for each webhook whose feed has an event at these positions."""
    live = Webhook.objects.filter(disabled_at=None, owner__is_active=True).select_related("owner")
    if not live.exists():
        return
    batch = Q(position__gt=after, position__lte=last)
    events = Event.objects.filter(batch)
    to_entrants = events.filter(kind__in=selectors.FOR_ALL_ENTRANTS).values("terms__of_league")
    concerned = (
        Q(owner__in=events.values("player"))
        | Q(owner__in=Seat.objects.filter(game__in=events.values("game")).values("player"))
        | Q(owner__in=Member.objects.filter(league__in=to_entrants).values("user"))
    )
    in_league = Q(league__in=events.values("terms__of_league"))
    in_league |= Q(league__in=events.values("of_league"))
    queued = Delivery.objects.bulk_create(
        Delivery(webhook=webhook, event_id=event)
        for webhook in live.filter(in_league | (concerned & Q(league=None)))
        for event in selectors.of_webhook(webhook).filter(batch).values_list("pk", flat=True)
    )
    if queued:
        wake("webhooks.deliver")

"""Make webhooks due again after a jump of the system clock has been undone."""

from datetime import datetime

from django.dispatch import receiver

from games.clocks import clock_jumps
from games.signals import clock_corrected
from splendor_site.channels.webhooks.models import Delivery, Webhook


@receiver(clock_corrected)
def retry_after_clock_jump(now: datetime, **_: object) -> None:
    clock_jumps.cap(Webhook.objects.all(), now, "due_at", "failing_since")
    clock_jumps.cap(Delivery.objects.all(), now, "refused_since")

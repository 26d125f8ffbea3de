"""The Celery task that numbers new events and sends webhooks."""

from celery import shared_task

from splendor_site.channels.events import sequencing
from splendor_site.channels.webhooks import delivery


@shared_task(name="webhooks.deliver")
def deliver() -> None:
    sequencing.catch_up()
    delivery.deliver_due()

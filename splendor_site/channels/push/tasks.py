"""The Celery task that sends pushes."""

from celery import shared_task

from splendor_site.channels.push import delivery


@shared_task(name="push.deliver")
def deliver() -> None:
    delivery.deliver_due()

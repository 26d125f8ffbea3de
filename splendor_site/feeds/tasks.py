from celery import shared_task

from splendor_site.feeds import delivery, sequencing


@shared_task(name="webhooks.deliver")
def deliver() -> None:
    sequencing.catch_up()
    delivery.deliver_due()

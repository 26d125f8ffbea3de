"""The Celery task that sends email."""

from celery import shared_task

from splendor_site.core.wake import MAIL_LINGERS
from splendor_site.mail.outbox.delivery import deliver_due


@shared_task(name="outbox.deliver")
def deliver() -> None:
    deliver_due(linger=MAIL_LINGERS)

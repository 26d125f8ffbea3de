from celery import shared_task

from games.outbox.delivery import deliver_due
from games.wake import MAIL_LINGERS


@shared_task(name="outbox.deliver")
def deliver() -> None:
    deliver_due(linger=MAIL_LINGERS)

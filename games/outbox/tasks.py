from celery import shared_task

from games.outbox.delivery import deliver_due


@shared_task(name="outbox.deliver")
def deliver() -> None:
    deliver_due()

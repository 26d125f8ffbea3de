from celery import shared_task

from games.incoming import polling
from games.services import deadlines


@shared_task(name="games.enforce_deadlines")
def enforce_deadlines() -> None:
    deadlines.sweep()


@shared_task(name="games.poll_mailbox")
def poll_mailbox() -> None:
    polling.poll()

from celery import shared_task

from games.services import deadlines


@shared_task(name="games.enforce_deadlines")
def enforce_deadlines() -> None:
    deadlines.sweep()

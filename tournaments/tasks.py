from celery import shared_task

from tournaments.services import sweep


@shared_task(name="tournaments.sweep")
def update_standings() -> None:
    sweep.run()

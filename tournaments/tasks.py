from celery import shared_task

from tournaments.services import summaries, sweep


@shared_task(name="tournaments.sweep")
def update_standings() -> None:
    sweep.run()


@shared_task(name="tournaments.summarize")
def summarize() -> None:
    summaries.promise()

"""The Celery tasks of leagues."""

from celery import shared_task

from tournaments.services import sweep
from tournaments.services.results import reports
from tournaments.services.seasons import summaries


@shared_task(name="tournaments.sweep")
def update_standings() -> None:
    sweep.run()


@shared_task(name="tournaments.summarize")
def summarize() -> None:
    summaries.queue_due()


@shared_task(name="tournaments.follow_reports")
def follow_reports() -> None:
    reports.follow_up()

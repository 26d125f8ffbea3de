"""A Celery worker and its scheduler, as threads of the web process."""

from typing import Any

from celery import beat
from celery.worker import state

from splendor_site.celery import app
from splendor_site.ops.periodic_tasks import Scheduler
from splendor_site.ops.serving.supervisor import Part

THREADS = 12  # More than there are kinds of slow task, each of which runs one at a time.


def worker() -> Part:
    controller: Any = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        # Any limit makes the polling loop sleep on acknowledgements that are not yet sent.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )

    def stop() -> None:
        state.should_stop = 0  # type: ignore[assignment]  # An exit code, in place of None.

    return Part("worker", controller.start, stop)


def scheduler() -> Part:
    # A Service ignores the setting that names a scheduler, and its own writes a file.
    service = beat.Service(app, scheduler_cls=Scheduler)
    return Part("scheduler", service.start, service.stop)

"""A Celery worker and its scheduler, as threads of the web process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat
from celery.worker import state

from splendor_site.celery import app

THREADS = 10  # More than there are kinds of slow task, each of which runs one at a time.
GRACE_SECONDS = 5


@contextmanager
def background() -> Iterator[None]:
    worker: Any = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        # Any limit makes the polling loop sleep on acknowledgements that are not yet sent.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    scheduler: Any = beat.EmbeddedService(app, thread=True)
    working.start()
    scheduler.start()
    try:
        yield
    finally:
        scheduler.stop()
        state.should_stop = 0  # type: ignore[assignment]  # An exit code, in place of None.
        working.join(GRACE_SECONDS)

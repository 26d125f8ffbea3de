"""The main thread of `serve`. It starts the other threads, and exits if any of them dies."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8  # Docker kills after 10.
WATCH_SECONDS = 0.1


class Part(NamedTuple):
    """A service that runs in its own thread."""

    name: str
    run: Callable[[], object]
    stop: Callable[[], object]
    pool: Sequence[threading.Thread] = ()  # Its running threads, which are watched too.


def supervise(*parts: Part) -> int:
    """Run until a signal comes or a thread dies. Returns the exit status."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):  # A script's background job ignores SIGINT.
        signal.signal(number, lambda number, _: signals.append(number))
    threads = [threading.Thread(target=p.run, name=p.name, daemon=True) for p in parts]
    for thread in threads:
        thread.start()
    watched = [*threads, *(thread for part in parts for thread in part.pool)]
    dead: list[str] = []
    while not (signals or dead):
        time.sleep(WATCH_SECONDS)
        dead = [thread.name for thread in watched if not thread.is_alive()]
    for name in dead:
        logger.critical("The thread %s has died, so the site stops. Start it again.", name)
    status = 1 if dead else 0
    _exit_at_the_latest(status)
    for part in parts:
        part.stop()
    for thread in threads:
        thread.join()
    return status


def _exit_at_the_latest(status: int) -> None:
    """Force an exit after the grace period, since Python would wait for a hung pool thread.

    No work is lost, because pending work is in the database.
    """
    timer = threading.Timer(GRACE_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()

"""Periodic tasks. Each side goes by its own monotonic clock, so no two clocks need agree."""

import logging
import math
import threading
import time
from typing import Any

from celery import Task, beat
from celery.exceptions import Ignore

logger = logging.getLogger(__name__)

PERIOD = "tick_seconds"  # The header that tells a tick from a wake-up.
LONGEST_QUEUE = 200
RETRY_SECONDS = 1.0


class Scheduler(beat.Scheduler):
    """Sends each tick at the start, and then once a period. It keeps no file."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._due = dict.fromkeys(self.app.conf.beat_schedule, -math.inf)
        self._is_failing = False

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Returns the seconds to sleep."""
        now = time.monotonic()
        # The longest overdue first, so that frequent ticks cannot crowd out a rare one.
        for name, due in sorted(self._due.items(), key=lambda item: item[1]):
            entry = self.app.conf.beat_schedule[name]
            if due <= now and self._send(entry["task"], entry["schedule"]):
                self._due[name] = now + entry["schedule"]
        ahead = [due - time.monotonic() for due in self._due.values() if due > now]
        return min([RETRY_SECONDS, *ahead])

    def _send(self, task: str, period: float) -> bool:
        app: Any = self.app
        try:
            with app.producer_or_acquire() as producer:
                queue = app.amqp.router.route({}, task)["queue"].name
                if producer.channel.queue_declare(queue).message_count >= LONGEST_QUEUE:
                    return False  # Its worker is away, and Redis must not fill up meanwhile.
                app.send_task(task, headers={PERIOD: period}, producer=producer)
        except Exception as error:  # noqa: BLE001 - the scheduler must outlive any broker fault
            if not self._is_failing:
                logger.error("No sweep can be started until the broker answers: %s", error)
            self._is_failing = True
            return False
        self._is_failing = False
        return True


class SkippingTask(Task):  # type: ignore[type-arg]  # Generic only in its stubs.
    """Skips a tick that comes on the heels of another, as in a backlog, and never a wake-up."""

    _ticked_at = -math.inf
    _deciding = threading.Lock()

    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        if (period := self.request.get(PERIOD)) is None:
            return
        with self._deciding:
            now = time.monotonic()
            if now - self._ticked_at < period / 2:
                raise Ignore
            self._ticked_at = now

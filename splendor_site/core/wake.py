"""Waking a worker. It only saves time: sweeps find the same work in the database."""

import logging
import time

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

REST_SECONDS = 5
MAIL_LINGERS = (
    0.15  # Once woken, the mail task looks for more this long, so it needs no more waking.
)


class _Bell:
    """Rests after a failure, so that a dead broker does not slow every request."""

    silent_until = 0.0
    mail_rung_at = 0.0

    def ring(self, task: str) -> None:
        if time.monotonic() < self.silent_until:
            return
        if task == "outbox.deliver":
            if time.monotonic() - self.mail_rung_at < MAIL_LINGERS:
                return
            self.mail_rung_at = time.monotonic()
        try:
            current_app.send_task(task)
        except Exception as error:  # noqa: BLE001 - no broker fault may fail a committed move
            self.silent_until = time.monotonic() + REST_SECONDS
            logger.warning("Could not wake %s, so a sweep will run it: %s", task, error)


_bell = _Bell()


def wake(task: str) -> None:
    """Have the Celery task of this name run once the current transaction has committed."""
    transaction.on_commit(lambda: _bell.ring(task))

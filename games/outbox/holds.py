"""While the mail server takes no mail from us, the whole queue waits and staff are told."""

import logging
from datetime import timedelta

from django.utils import timezone

from games.outbox.models import Hold

logger = logging.getLogger(__name__)

RETRY = timedelta(seconds=1), timedelta(seconds=20)


def current() -> Hold | None:
    return Hold.objects.filter(ended_at=None).first()


def place(reason: str) -> None:
    now = timezone.now()
    if (hold := current()) is None:
        logger.warning("The mail server takes no mail, so mail is held: %s", reason)
        hold = Hold(began_at=now)
    hold.retry_at = now + back_off(now - hold.began_at, *RETRY)
    hold.reason = reason
    hold.save()


def lift() -> None:
    Hold.objects.filter(ended_at=None).update(ended_at=timezone.now())


def back_off(failing_for: timedelta, shortest: timedelta, longest: timedelta) -> timedelta:
    return min(max(failing_for / 5, shortest), longest)

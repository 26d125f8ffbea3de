"""Holds on the outbox. While the site cannot send, it tries one email at a time, as a probe."""

import logging
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from splendor_site.core.backoff import NO_TOKEN, SERVER_DOWN, WRONG_PASSWORD, Backoff
from splendor_site.core.timekeeping import Span
from splendor_site.mail.outbox.models import Hold, Message

logger = logging.getLogger(__name__)

RETRY: dict[str, Backoff] = {
    Hold.Kind.DOWN: SERVER_DOWN,
    Hold.Kind.LOGIN: WRONG_PASSWORD,
    Hold.Kind.OAUTH: NO_TOKEN,
    Hold.Kind.REFUSED: Backoff(timedelta(seconds=1), timedelta(seconds=50)),
    Hold.Kind.RETURNED: Backoff(timedelta(seconds=1), timedelta(minutes=30)),  # Probes use the cap.
}
TIME_TO_RETURN = timedelta(minutes=2)  # An email that has not bounced by then counts as delivered.


def current() -> Hold | None:
    return Hold.objects.filter(ended_at=None).first()


def spans(since: datetime, now: datetime) -> list[Span]:
    """Return the periods of the holds that lasted beyond `since`."""
    held = Hold.objects.filter(Q(ended_at=None) | Q(ended_at__gt=since))
    return [Span(began, ended or now) for began, ended in held.values_list("began_at", "ended_at")]


def place(kind: Hold.Kind, reason: str, *, slows_queue: bool = True) -> None:
    """Start a hold or renew the current one, and set the time of the next probe."""
    now = timezone.now()
    if (hold := current()) is None:
        logger.warning("Mail is held, because %s: %s", kind.label, reason)
        hold = Hold.objects.create(began_at=now, retry_at=now, slows_queue=slows_queue)
    hold.kind, hold.slows_queue = kind, hold.slows_queue or slows_queue
    _schedule_retry(hold, kind=kind, reason=reason, renewed_at=now, slows_queue=hold.slows_queue)


def note_probe_accepted(hold: Hold) -> None:
    """Lift the hold. If it is for bounces, keep it until the probe has had time to bounce."""
    if hold.kind == Hold.Kind.RETURNED:
        _schedule_retry(hold)
    else:
        lift()


def current_or_lift() -> Hold | None:
    """Return the current hold. Lift it instead if no email is owed, or a probe did not bounce."""
    if (hold := current()) is None:
        return None
    unbounced = hold.renewed_at, timezone.now() - TIME_TO_RETURN
    probes = Message.objects.through().filter(settled_at__range=unbounced)
    if Message.objects.owed().exists() and not (
        hold.kind == Hold.Kind.RETURNED and probes.exists()
    ):
        return hold
    lift()
    return None


def lift() -> None:
    if Hold.objects.filter(ended_at=None).update(ended_at=timezone.now()):
        try_now()


def try_now() -> None:
    """Retry the hold and all failed email now, since the cause may have been fixed."""
    now = timezone.now()
    Hold.objects.filter(ended_at=None).update(retry_at=now)
    Message.objects.owed().exclude(fault="").update(due_at=now)


def _schedule_retry(hold: Hold, **fields: object) -> None:
    now = timezone.now()
    wait = RETRY[hold.kind].after(now - hold.began_at) if hold.slows_queue else timedelta()
    Hold.objects.filter(pk=hold.pk).update(retry_at=now + wait, **fields)

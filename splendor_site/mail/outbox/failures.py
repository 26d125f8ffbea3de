"""Decide whether a refusal or a bounce is the site's fault or the recipient's, and act on it.

Every server words its errors differently, so the text alone proves little. The evidence is what
happens to other email: if several recipients get the same error and nothing is delivered, the fault
is the site's.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from splendor_site.core.backoff import Backoff
from splendor_site.core.work_queue import retry_later
from splendor_site.mail import parsing
from splendor_site.mail.outbox import daily_cap, holds, recipients
from splendor_site.mail.outbox.models import Fault, Hold, Message, Share
from splendor_site.mail.outbox.send_errors import Failure
from splendor_site.mail.outbox.signals import mail_stuck

RETRY = Backoff(timedelta(seconds=2), timedelta(minutes=10))
RESEND = Backoff(timedelta(minutes=2), timedelta(days=1), part=3)  # After a bounce.
STUCK_AFTER = timedelta(hours=1)
DAY = timedelta(days=1)
# A bad day is one on which an email failed while others were delivered. Retries end after these.
BAD_DAYS, BAD_DAYS_IF_UNCLEAR = 14, 5
RECIPIENT_FAULTS = {Fault.NO_SUCH_ADDRESS, Fault.MAILBOX_FULL}
COMPARED = 200  # How many other failing emails an error is compared with.
MANY = 10  # So many refused recipients start a hold, even if some email is still untried.


@transaction.atomic
def assign(message: Message, failure: Failure, *, came_back: bool = False) -> None:
    """Store the failure, and then schedule a retry, hold the queue or give the email up."""
    now = timezone.now()
    left_at = message.settled_at or now
    since = message.failing_since = message.failing_since or now
    is_repeat = parsing.gist(failure.said) == parsing.gist(message.error)
    if not (is_repeat := is_repeat and message.worded_since is not None):
        message.worded_since = now  # Earlier deliveries say nothing about a new error.
    message.fault, message.error, message.news_at = failure.fault, failure.said, now
    message.state, message.settled_at, message.delayed_at = Message.State.PENDING, None, None
    retry_later(message, RESEND if came_back else RETRY, since)
    if failure.fault != Fault.UNWRITTEN:
        through = _last_delivered_at(message, now - holds.TIME_TO_RETURN * came_back)
        attempt = _Attempt(left_at, is_repeat, came_back, failure.is_general)
        if not _blame_site(message, attempt, through):
            _blame_recipient(message, through, now)
    message.save()
    if message.is_pending and not message.blamed_at and now - since >= STUCK_AFTER:
        mail_stuck.send(Message, needs_probe=False)


class _Attempt(NamedTuple):
    left_at: datetime
    is_repeat: bool
    came_back: bool
    is_general: bool


def _blame_site(message: Message, attempt: _Attempt, through: datetime | None) -> bool:
    """Return whether the fault is or may be the site's. If so, place a hold or alert staff.

    `through` is when another email was last delivered.
    """
    kind = Hold.Kind.RETURNED if attempt.came_back else Hold.Kind.REFUSED
    is_clear = message.fault in RECIPIENT_FAULTS
    if is_clear and _is_cause_of_hold(message, kind):
        holds.place(kind, message.error, slows_queue=False)  # It only renews the hold.
        return True
    if is_clear and attempt.came_back:
        return False  # Their own server has said so.
    if through and message.worded_since and through >= message.worded_since:
        return False  # Other email has been delivered since it first got this error.
    failing = _failing_elsewhere(message)
    if is_clear and message.share == Share.VISITOR:  # Anyone can type two dead addresses.
        failing = failing.exclude(share=Share.VISITOR)
    alike = _with_same_error(
        message, failing.filter(worded_since__gt=through) if through else failing
    )
    if attempt.is_general or _is_confirmed(message, attempt, alike):
        holds.place(kind, message.error, slows_queue=bool(alike))
    elif alike and not (attempt.is_repeat or attempt.came_back):
        message.due_at = timezone.now()  # If there is no other email, its own retry decides.
    if alike:
        if is_clear:  # The relay may be calling every address dead.
            _undo_blame(alike)
        # Only another email can decide. If none is under way, the alert to staff is that test.
        is_out = _sent_since(alike).exclude(pk=message.pk).exists()
        mail_stuck.send(Message, needs_probe=not (is_out or _has_untried_mail()))
    elif message.fault == Fault.SENDER and not attempt.came_back:
        mail_stuck.send(Message, needs_probe=False)
    return bool(alike) or message.fault == Fault.SENDER


def _is_cause_of_hold(message: Message, kind: Hold.Kind) -> bool:
    """Return whether the queue is already held because of this same error."""
    hold = holds.current()
    if not (hold and hold.kind == kind == Hold.Kind.REFUSED):
        return False
    return parsing.gist(hold.reason) == parsing.gist(message.error)


def _is_confirmed(message: Message, attempt: _Attempt, alike: list[Message]) -> bool:
    """Return whether this failure proves that the fault is the site's.

    It does if two recipients had the same error before this attempt, and nothing sent in between
    was delivered. Two failures alone prove nothing, since the next email may succeed.
    """
    earlier = [*alike, *[message] * attempt.is_repeat]
    suspects = {
        each.recipient
        for each in earlier
        if not each.blamed_at and each.worded_since and each.worded_since <= attempt.left_at
    }
    ahead = _sent_since(earlier).filter(settled_at__lte=attempt.left_at).exclude(pk=message.pk)
    if len(suspects) < MANY and not attempt.came_back and _has_untried_mail():
        return False
    return len(suspects) > 1 and not ahead.exists()


def _has_untried_mail() -> bool:
    """Email that the daily cap holds back does not count, since it may not leave for hours."""
    untried = Message.objects.owed().filter(attempts=0, due_at__lte=timezone.now())
    return daily_cap.allowance().allows(untried).exists()


def _sent_since(failed: list[Message]) -> QuerySet[Message]:
    """Return the emails that were sent since the first of these failed, and have not bounced."""
    first = min((each.worded_since for each in failed if each.worded_since), default=None)
    return Message.objects.through().filter(settled_at__gte=first or timezone.now())


def _blame_recipient(message: Message, through: datetime | None, now: datetime) -> None:
    """Give up if the address does not exist or the retries have run out, and pause the address."""
    if message.fault in RECIPIENT_FAULTS:
        message.blamed_at = message.blamed_at or now
    if message.fault != Fault.NO_SUCH_ADDRESS and not _has_run_out(message, through, now):
        return
    message.state, message.settled_at = Message.State.FAILED, now
    if message.fault == Fault.NO_SUCH_ADDRESS or not _takes_other_mail(message):
        message.blamed_at = message.blamed_at or now
        recipients.mark_bounced(message.recipient, message.error)


def _has_run_out(message: Message, through: datetime | None, now: datetime) -> bool:
    """Count a bad day if one has passed, and return whether the retries are used up.

    Days are counted one by one, so that neither a hold nor an outage uses them up.
    """
    last = message.bad_day_at or message.failing_since or now
    if now - last < DAY or through is None or through <= last or holds.current():
        return False
    if not message.blamed_at and _with_same_error(
        message, _failing_elsewhere(message).filter(settled_at=None)
    ):
        return False  # One provider may be turning the site away.
    message.bad_days, message.bad_day_at = message.bad_days + 1, now
    return message.bad_days >= _bad_days_allowed(message, through, now)


def _bad_days_allowed(message: Message, through: datetime, now: datetime) -> int:
    """Return the number of bad days at which the latest refusal ends the retries.

    The earlier bad days may have had another cause, so they do not count towards the short limit.
    """
    worded_since = message.worded_since or now
    if message.fault not in RECIPIENT_FAULTS and through < worded_since:
        # Nothing has been delivered since this error began, so the fault may be the site's.
        # Such a fault adds at most one bad day. A server that always changes its words adds more.
        return BAD_DAYS + 1
    if message.fault == Fault.UNCLEAR and now - worded_since >= BAD_DAYS_IF_UNCLEAR * DAY:
        return BAD_DAYS_IF_UNCLEAR
    return BAD_DAYS


def _last_delivered_at(message: Message, before: datetime) -> datetime | None:
    """Return when another email was last sent that has not bounced or been delayed."""
    sent = Message.objects.through().filter(settled_at__lte=before)
    latest = sent.exclude(pk=message.pk).order_by("-settled_at")
    return latest.values_list("settled_at", flat=True).first()


def _takes_other_mail(message: Message) -> bool:
    sent = Message.objects.through().filter(recipient=message.recipient)
    return sent.filter(settled_at__gt=message.failing_since).exclude(pk=message.pk).exists()


def _failing_elsewhere(message: Message) -> QuerySet[Message]:
    failed = Message.objects.exclude(failing_since=None).exclude(state=Message.State.SENT)
    return failed.exclude(recipient__in=["", message.recipient])


def _with_same_error(message: Message, others: QuerySet[Message]) -> list[Message]:
    """Return those of `others` that failed with the same error."""
    gist = parsing.gist(message.error)
    latest = others.order_by("-failing_since")[:COMPARED]
    return [other for other in latest if parsing.gist(other.error) == gist]


def _undo_blame(messages: list[Message]) -> None:
    """Unpause the recipients of these emails, and queue again what was dropped for them."""
    now = timezone.now()
    reopened = {"state": Message.State.PENDING, "settled_at": None, "blamed_at": None}
    for message in messages:
        blamed = Message.objects.filter(pk=message.pk).exclude(blamed_at=None)
        if blamed.update(**reopened, due_at=now, news_at=now):
            recipients.clear_bounce(message.recipient)
            paused = Message.objects.filter(recipient=message.recipient, fault=Fault.PAUSED)
            dropped = paused.filter(settled_at__gte=message.blamed_at)
            dropped.update(**reopened, due_at=now, news_at=now)

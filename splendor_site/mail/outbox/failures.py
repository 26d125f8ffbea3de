"""Whose fault it is that a mail was refused or came back, and what follows from that.

Words alone prove little, since every server has its own. The evidence is what happens to other
mail: a refusal that several recipients get while nothing gets through is the site's own fault.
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
RESEND = Backoff(timedelta(minutes=2), timedelta(days=1), part=3)  # Each counts towards the cap.
STUCK_AFTER = timedelta(hours=1)
DAY = timedelta(days=1)
# Retries run out after so many days of failing while other mail got through.
BAD_DAYS, BAD_DAYS_IF_UNCLEAR = 14, 5
OF_THE_RECIPIENT = {Fault.NO_SUCH_ADDRESS, Fault.MAILBOX_FULL}
COMPARED = 200
MANY = 10  # So many recipients refused in a row need not wait for the rest of the queue.


@transaction.atomic
def assign(message: Message, failure: Failure, *, came_back: bool = False) -> None:
    """Store the failure, and put the message up for another try unless its address is paused."""
    now = timezone.now()
    left_at = message.settled_at or now
    since = message.failing_since = message.failing_since or now
    is_repeat = parsing.gist(failure.said) == parsing.gist(message.error)
    if not (is_repeat := is_repeat and message.worded_since is not None):
        message.worded_since = now  # What got through before says nothing of a new refusal.
    message.fault, message.error, message.news_at = failure.fault, failure.said, now
    message.state, message.settled_at, message.delayed_at = Message.State.PENDING, None, None
    retry_later(message, RESEND if came_back else RETRY, since)
    if failure.fault != Fault.UNWRITTEN:
        through = _last_through(message, now - holds.TIME_TO_RETURN * came_back)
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
    """Whether the fault is the site's, or may yet prove to be."""
    kind = Hold.Kind.RETURNED if attempt.came_back else Hold.Kind.REFUSED
    is_clear = message.fault in OF_THE_RECIPIENT
    if is_clear and _is_what_all_get(message, kind):
        holds.place(kind, message.error, slows_queue=False)  # It only renews the hold.
        return True
    if is_clear and attempt.came_back:
        return False  # Their own server has said so.
    if through and message.worded_since and through >= message.worded_since:
        return False  # Other mail has overtaken it since it first got this refusal.
    failing = _failing_elsewhere(message)
    if is_clear and message.share == Share.VISITOR:  # Anyone can type two dead addresses.
        failing = failing.exclude(share=Share.VISITOR)
    alike = _alike(message, failing.filter(worded_since__gt=through) if through else failing)
    if attempt.is_general or _is_confirmed(message, attempt, alike):
        holds.place(kind, message.error, slows_queue=bool(alike))
    elif alike and not (attempt.is_repeat or attempt.came_back):
        message.due_at = timezone.now()  # If there is no other mail, its own next try decides.
    if alike:
        for other in alike * is_clear:  # Dead addresses, or a relay that calls all dead?
            _acquit(other)
        # Only other mail can tell. If none is on its way, the alert to staff is that mail.
        is_out = _left_since(alike).exclude(pk=message.pk).exists()
        mail_stuck.send(Message, needs_probe=not (is_out or _has_untried_mail()))
    elif message.fault == Fault.SENDER and not attempt.came_back:
        mail_stuck.send(Message, needs_probe=False)
    return bool(alike) or message.fault == Fault.SENDER


def _is_what_all_get(message: Message, kind: Hold.Kind) -> bool:
    hold = holds.current()
    if not (hold and hold.kind == kind == Hold.Kind.REFUSED):
        return False
    return parsing.gist(hold.reason) == parsing.gist(message.error)


def _is_confirmed(message: Message, attempt: _Attempt, alike: list[Message]) -> bool:
    """It left after two recipients had failed alike, and no mail ahead of it has stayed away.

    Two failures alone prove nothing, since the mail that gets through may be just behind them.
    """
    earlier = [*alike, *[message] * attempt.is_repeat]
    suspects = {
        each.recipient
        for each in earlier
        if not each.blamed_at and each.worded_since and each.worded_since <= attempt.left_at
    }
    ahead = _left_since(earlier).filter(settled_at__lte=attempt.left_at).exclude(pk=message.pk)
    if len(suspects) < MANY and not attempt.came_back and _has_untried_mail():
        return False
    return len(suspects) > 1 and not ahead.exists()


def _has_untried_mail() -> bool:
    """Email that the daily cap holds back does not count, since it may not leave for hours."""
    untried = Message.objects.owed().filter(attempts=0, due_at__lte=timezone.now())
    return daily_cap.ration().allows(untried).exists()


def _left_since(failed: list[Message]) -> QuerySet[Message]:
    """The mail that has left since the first of these failed, and has not come back."""
    first = min((each.worded_since for each in failed if each.worded_since), default=None)
    return Message.objects.through().filter(settled_at__gte=first or timezone.now())


def _blame_recipient(message: Message, through: datetime | None, now: datetime) -> None:
    if message.fault in OF_THE_RECIPIENT:
        message.blamed_at = message.blamed_at or now
    if message.fault != Fault.NO_SUCH_ADDRESS and not _has_run_out(message, through, now):
        return
    message.state, message.settled_at = Message.State.FAILED, now
    if message.fault == Fault.NO_SUCH_ADDRESS or not _takes_other_mail(message):
        message.blamed_at = message.blamed_at or now
        recipients.mark_bounced(message.recipient, message.error)


def _has_run_out(message: Message, through: datetime | None, now: datetime) -> bool:
    """Days are counted one by one, so that neither a hold nor an outage uses them up."""
    last = message.bad_day_at or message.failing_since or now
    if now - last < DAY or through is None or through <= last or holds.current():
        return False
    if not message.blamed_at and _alike(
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
    if message.fault not in OF_THE_RECIPIENT and through < worded_since:
        # No mail has got through since these words began, so the fault may be the site's.
        # Such a fault adds at most one bad day. A server that always changes its words adds more.
        return BAD_DAYS + 1
    if message.fault == Fault.UNCLEAR and now - worded_since >= BAD_DAYS_IF_UNCLEAR * DAY:
        return BAD_DAYS_IF_UNCLEAR
    return BAD_DAYS


def _last_through(message: Message, before: datetime) -> datetime | None:
    sent = Message.objects.through().filter(settled_at__lte=before)
    latest = sent.exclude(pk=message.pk).order_by("-settled_at")
    return latest.values_list("settled_at", flat=True).first()


def _takes_other_mail(message: Message) -> bool:
    sent = Message.objects.through().filter(recipient=message.recipient)
    return sent.filter(settled_at__gt=message.failing_since).exclude(pk=message.pk).exists()


def _failing_elsewhere(message: Message) -> QuerySet[Message]:
    failed = Message.objects.exclude(failing_since=None).exclude(state=Message.State.SENT)
    return failed.exclude(recipient__in=["", message.recipient])


def _alike(message: Message, others: QuerySet[Message]) -> list[Message]:
    gist = parsing.gist(message.error)
    latest = others.order_by("-failing_since")[:COMPARED]
    return [other for other in latest if parsing.gist(other.error) == gist]


def _acquit(message: Message) -> None:
    now, blamed = timezone.now(), Message.objects.filter(pk=message.pk).exclude(blamed_at=None)
    reopened = {"state": Message.State.PENDING, "settled_at": None, "blamed_at": None}
    if blamed.update(**reopened, due_at=now, news_at=now):
        recipients.clear_bounce(message.recipient)
        paused = Message.objects.filter(recipient=message.recipient, fault=Fault.PAUSED)
        paused.filter(settled_at__gte=message.blamed_at).update(**reopened, due_at=now, news_at=now)

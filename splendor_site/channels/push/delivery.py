"""Sending pushes, at least once. It shares no thread with moves, mail or webhooks."""

import logging
import threading
from datetime import timedelta
from http import HTTPStatus

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import selectors
from games.models import Device, Push, Seat
from games.notifications import turn_notices
from splendor_site.channels import safe_http
from splendor_site.channels.push import payloads
from splendor_site.core.backoff import Backoff

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
RETRY = Backoff(timedelta(seconds=5), timedelta(hours=1), part=1)
GIVE_UP_AFTER = timedelta(hours=12)
DROP_AFTER = timedelta(days=14)
GONE = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
FOR_NOW = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600)}
THREADS = 8

_free_threads = threading.BoundedSemaphore(THREADS)
_claiming = threading.Lock()
_being_served: set[int] = set()  # So that one player's slow endpoint takes one thread at most.


def deliver_due() -> list[threading.Thread]:
    threads = []
    for _each in range(_due()[:THREADS].count()):
        if not _free_threads.acquire(blocking=False):
            break
        threads.append(threading.Thread(target=_serve, daemon=True))
        threads[-1].start()
    return threads


def drain() -> None:
    """Send until nothing is due."""
    while push := _claim():
        try:
            _attempt(push)
        except ObjectDoesNotExist:  # Its game or player has been deleted.
            _row(push).delete()
        except Exception:
            logger.exception("Could not send %s", push)
            _settle(push, has_arrived=False, is_done=False)
        finally:
            _being_served.discard(push.seat.player_id or 0)


def _serve() -> None:
    try:
        drain()
    except Exception:
        logger.exception("Could not send pushes")
    finally:
        _free_threads.release()
        connection.close()


def _due() -> QuerySet[Push]:
    due = Push.objects.filter(due_at__lte=timezone.now())
    return due.exclude(seat__player__in=_being_served.copy())


def _claim() -> Push | None:
    """If this worker dies, the lease runs out and another sends."""
    with _claiming:
        while push := _due().select_related("seat").order_by("due_at", "pk").first():
            if _row(push).filter(due_at=push.due_at).update(due_at=timezone.now() + LEASE):
                _being_served.add(push.seat.player_id or 0)
                return push
    return None


def _attempt(push: Push) -> None:
    seat = selectors.load_seat(push.seat_id)
    if not (seat.game.turn == push.turn and seat.game.to_move == seat.index and not seat.bot):
        _row(push).delete()
        return
    devices = _devices(seat)
    for device in devices:
        if device.pk not in push.done and _tell(device, seat):
            push.done.append(device.pk)
        _row(push).update(done=push.done, due_at=timezone.now() + LEASE)
    _settle(
        push,
        has_arrived=any(each.reached_at and each.reached_at >= push.owed_at for each in devices),
        is_done=all(each.pk in push.done for each in devices),
    )


def _devices(seat: Seat) -> list[Device]:
    """Each browser once, and by the account's subscription if it has the link's too."""
    own = Device.objects.filter(player=seat.player_id or 0, player__is_active=True).order_by("pk")
    found = sorted((each for each in own if each.is_for(seat)), key=lambda each: not each.seat_id)
    return list({each.endpoint: each for each in found}.values())


def _tell(device: Device, seat: Seat) -> bool:
    """False if it is worth another try."""
    row, now = Device.objects.filter(pk=device.pk), timezone.now()
    try:
        status = payloads.send(device, seat)
        error = _("Its push service answered %(status)s.") % {"status": status}
    except safe_http.Unreachable as cause:
        status, error = HTTPStatus.SERVICE_UNAVAILABLE, str(cause)[:300]
    if status // 100 == 2:
        device.reached_at = now
        row.update(reached_at=now, failing_since=None, error="")
        return True
    since = device.failing_since or now
    if status in GONE or now - since > DROP_AFTER:
        row.delete()
        return True
    row.update(failing_since=since, error=error)
    return status not in FOR_NOW


@transaction.atomic
def _settle(push: Push, *, has_arrived: bool, is_done: bool) -> None:
    if not has_arrived:
        turn_notices.mail_now(push.seat, push.turn)
    now = timezone.now()
    if is_done or now - push.owed_at > GIVE_UP_AFTER:
        _row(push).delete()
    else:
        _row(push).update(due_at=now + RETRY.after(now - push.owed_at))


def _row(push: Push) -> QuerySet[Push]:
    return Push.objects.filter(pk=push.pk)

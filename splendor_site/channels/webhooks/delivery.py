"""Sending webhooks, at least once and in order for each. It shares no thread with mail."""

import base64
import hmac
import json
import logging
import threading
from datetime import timedelta
from http import HTTPStatus

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from splendor_site.channels import safe_http
from splendor_site.channels.webhooks import payloads
from splendor_site.channels.webhooks.mail_kinds import WebhookMail
from splendor_site.channels.webhooks.models import Delivery, Webhook
from splendor_site.core.backoff import Backoff
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue

logger = logging.getLogger(__name__)

State = Delivery.State
LEASE = timedelta(seconds=60)
RETRY = Backoff(timedelta(seconds=5), timedelta(hours=2))
DISABLE_AFTER = timedelta(days=3)
SKIP_AFTER = timedelta(days=1)  # Of 4xx answers to one delivery, which blocks those behind it.
RECEIVERS_AT_ONCE, OF_ONE_OWNER, IN_ONE_GO = 8, 2, 20

_lock, _serving = threading.Lock(), dict[int, int]()  # By webhook, its owner.


def deliver_due() -> list[threading.Thread]:
    """Start a thread for each receiver with something waiting, so a slow one delays no other."""
    waiting = Delivery.objects.filter(state=State.PENDING).values("webhook")
    due = Webhook.objects.filter(pk__in=waiting, disabled_at=None, due_at__lte=timezone.now())
    threads = []
    for webhook in filter(_takes_a_thread, due.order_by("due_at")):
        threads.append(threading.Thread(target=_serve, args=[webhook, due], daemon=True))
        threads[-1].start()
    return threads


def _takes_a_thread(webhook: Webhook) -> bool:
    with _lock:
        owners = list(_serving.values())
        is_full = len(owners) >= RECEIVERS_AT_ONCE or owners.count(webhook.owner_id) >= OF_ONE_OWNER
        if is_full or webhook.pk in _serving:
            return False
        _serving[webhook.pk] = webhook.owner_id
        return True


def signature(secret: str, key: str, timestamp: int, body: bytes) -> str:
    """As in the Standard Webhooks specification."""
    signed = f"{key}.{timestamp}.".encode() + body
    digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    return f"v1,{base64.b64encode(digest).decode()}"


def _serve(webhook: Webhook, due: QuerySet[Webhook]) -> None:
    row = Webhook.objects.filter(pk=webhook.pk)
    try:
        if not due.filter(pk=webhook.pk).update(due_at=timezone.now() + LEASE):
            return
        for delivery in webhook.deliveries.filter(state=State.PENDING).order_by("pk")[:IN_ONE_GO]:
            if (wait := _attempt(delivery)) is not None:
                _back_off(webhook, wait, is_gone=_is_gone(delivery))
                return
            webhook.failing_since = None if delivery.state == State.SENT else webhook.failing_since
            row.update(due_at=timezone.now() + LEASE, failing_since=webhook.failing_since)
        row.update(due_at=timezone.now())
    except Exception:
        logger.exception("Could not serve webhook %s", webhook.pk)
    finally:
        with _lock:
            del _serving[webhook.pk]
        connection.close()


def _attempt(delivery: Delivery) -> timedelta | None:
    """None once it is done with, or else the wait that its receiver asks for."""
    wait = timedelta()
    if (payload := payloads.payload(delivery)) is None:
        delivery.state = State.DROPPED
    else:
        wait = _send(delivery, json.dumps(payload).encode())
    changing = ("state", "attempts", "status", "error", "refused_since")
    outcome = {name: getattr(delivery, name) for name in changing}
    Delivery.objects.filter(pk=delivery.pk).update(**outcome)
    return None if delivery.state in {State.SENT, State.DROPPED} else wait


def _is_gone(delivery: Delivery) -> bool:
    """A chat answers 404 for a webhook that has been deleted, and bans those who go on."""
    is_chat = delivery.webhook.format != Webhook.Format.JSON
    return delivery.status == HTTPStatus.GONE or (
        is_chat and delivery.status == HTTPStatus.NOT_FOUND
    )


def _send(delivery: Delivery, body: bytes) -> timedelta:
    key, now = f"msg_{delivery.key.hex}", int(timezone.now().timestamp())
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Splendor-Post",
        "webhook-id": key,
        "webhook-timestamp": str(now),
        "webhook-signature": signature(delivery.webhook.secret, key, now, body),
    }
    delivery.attempts += 1
    try:
        status, wait = safe_http.post(delivery.webhook.url, body, headers)
    except safe_http.Unreachable as error:
        delivery.status, delivery.error = None, str(error)[:300]
        return timedelta()
    delivery.status, delivery.error = status, ""
    if status // 100 == 2:
        delivery.state = State.SENT
    elif status // 100 == 4 and status not in {408, 429}:
        delivery.refused_since = delivery.refused_since or timezone.now()
        if timezone.now() - delivery.refused_since >= SKIP_AFTER:
            delivery.state = State.FAILED
    return wait


@transaction.atomic
def _back_off(webhook: Webhook, wait: timedelta, *, is_gone: bool) -> None:
    now, row = timezone.now(), Webhook.objects.filter(pk=webhook.pk)
    since = webhook.failing_since or now
    row.update(failing_since=since, due_at=now + max(RETRY.after(now - since), wait))
    if is_gone or now - since > DISABLE_AFTER:
        row.update(disabled_at=now)
        webhook.deliveries.filter(state=State.PENDING).update(state=State.FAILED)
        enqueue(WebhookMail.DISABLED, Priority.BULK, webhook=webhook.pk)

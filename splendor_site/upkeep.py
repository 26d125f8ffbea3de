"""Throwing away what is no longer needed. Games, results and the audit log are kept for good."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Ticket
from games.models import Event, Receipt, Reply
from games.outbox.models import Hold, MailboxItem, Message
from splendor_site.feeds.models import Delivery

BATCH = 1000  # So that no transaction keeps SQLite's moves waiting.


def prune() -> None:
    def ago(days: int) -> datetime:
        return timezone.now() - timedelta(days=days)

    for rows in (
        Receipt.objects.filter(at__lt=ago(1)),
        Ticket.objects.filter(expires_at__lt=ago(7)),
        Delivery.objects.filter(created_at__lt=ago(30)),
        # A quote of a mail is recognised by its row, and a repeated reply by its own.
        Message.objects.filter(settled_at__lt=ago(90)),
        Reply.objects.filter(at__lt=ago(90)),
        Event.objects.filter(at__lt=ago(90)),
        MailboxItem.objects.filter(sent_at__lt=ago(90)),
        Hold.objects.filter(ended_at__lt=ago(90)),
        Session.objects.filter(expire_date__lt=ago(0)),
    ):
        _delete(rows)


def _delete(rows: QuerySet[Any]) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=ids).delete()

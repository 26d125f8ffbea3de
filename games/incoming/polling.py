"""Fetching replies from the mailbox of IMAP_URL."""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import replies
from games.incoming import mailbox
from games.models import Bookmark
from games.services import inbox

logger = logging.getLogger(__name__)

REST_AFTER_FAILURE = timedelta(seconds=30)  # Providers lock out those who keep failing to log in.
BACKLOG_SECONDS = 30 * 24 * 3600

_polling = threading.Lock()


def poll() -> None:
    if settings.IMAP and _polling.acquire(blocking=False):
        try:
            _poll()
        finally:
            _polling.release()


def trouble() -> str:
    found = Bookmark.objects.filter(mailbox=_name()).first() if settings.IMAP else None
    return found.error if found else ""


def _name() -> str:
    return "{user} {host}:{port}/{folder}".format_map(settings.IMAP)


def _poll() -> None:
    bookmark = Bookmark.objects.get_or_create(mailbox=_name())[0]
    if bookmark.retry_at and bookmark.retry_at > timezone.now():
        return
    row = Bookmark.objects.filter(pk=bookmark.pk)
    try:
        with mailbox.opened(settings.IMAP) as box:
            for uid in _unread(box, bookmark):
                _take(box, uid)
                row.update(validity=box.validity, last_uid=uid)
    except mailbox.ERRORS as error:
        reason = mailbox.describe(error)
        if not bookmark.error:
            logger.warning("The mailbox of IMAP_URL cannot be read: %s", reason)
        row.update(error=reason, retry_at=timezone.now() + REST_AFTER_FAILURE)
    else:
        if bookmark.error:
            row.update(error="", retry_at=None)


def _unread(box: mailbox.Mailbox, bookmark: Bookmark) -> list[int]:
    if box.validity == bookmark.validity:
        # "N:*" always includes the newest message, even if its UID is below N.
        found = box.search("UID", f"{bookmark.last_uid + 1}:*")
        return [uid for uid in found if uid > bookmark.last_uid]
    since = timezone.now() - timedelta(seconds=BACKLOG_SECONDS)
    return box.search("SINCE", since.strftime("%d-%b-%Y"))


def _take(box: mailbox.Mailbox, uid: int) -> None:
    if box.size(uid) > replies.MAX_BYTES:
        return
    raw = box.peek(uid)
    try:
        is_ours = inbox.receive(raw)
    except (OperationalError, InterfaceError):
        raise  # The database is away, so the bookmark stays before this message.
    except Exception:
        logger.exception("Could not handle message %s, which is left unread", uid)
        return
    if is_ours:
        box.mark_read(uid)

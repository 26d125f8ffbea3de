"""Starting one process of several. Settings are checked first, so a wrong one gets a sentence."""

import os
import sys
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.replies import imap_polling
from splendor_site.accounts.services import tickets
from splendor_site.mail.outbox import holds
from splendor_site.ops import database
from splendor_site.ops.serving import scratch


def require_ready() -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            "Separate processes need REDIS_URL. Without Redis, run `splendor serve`."
        )
    database.require_ready()


def try_mail_again() -> None:
    """A restart often brings a corrected password, which should not wait out the last rest."""
    holds.try_now()
    imap_polling.try_now()


def first_staff_line() -> str:
    ticket = tickets.issue_first_staff()
    return (
        f"Make the first staff account with this one-time link:\n  {ticket.link}" if ticket else ""
    )


def become(module: str, *arguments: str) -> NoReturn:
    connection.close()
    scratch.keep_at_home()
    os.execv(sys.executable, [sys.executable, "-m", module, *arguments])  # noqa: S606

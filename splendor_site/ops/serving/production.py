"""Startup steps of the commands that run the site."""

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
from splendor_site.ops.serving import temp_files


def require_ready() -> None:
    """Raise CommandError unless Redis is configured and the database is migrated."""
    if not settings.REDIS_URL:
        raise CommandError(
            "Separate processes need REDIS_URL. Without Redis, run `splendor serve`."
        )
    database.require_ready()


def try_mail_again() -> None:
    """Retry sending and polling at once, since a restart often brings a corrected password."""
    holds.try_now()
    imap_polling.try_now()


def first_staff_line() -> str:
    """Return the text with a link that creates the first staff account, or "" if one exists."""
    ticket = tickets.issue_first_staff()
    return (
        f"Make the first staff account with this one-time link:\n  {ticket.link}" if ticket else ""
    )


def exec_module(module: str, *arguments: str) -> NoReturn:
    """Replace this process with `python -m module`."""
    connection.close()
    temp_files.use_site_folder()
    os.execv(sys.executable, [sys.executable, "-m", module, *arguments])  # noqa: S606

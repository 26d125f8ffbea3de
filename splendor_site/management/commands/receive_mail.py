"""`splendor receive_mail`: handle one email that a mail server pipes in."""

import logging
import sys
from typing import Any

from django.core.management import BaseCommand

from games.replies import failed_mail
from splendor_site.cli import TRY_AGAIN
from splendor_site.mail import parsing
from splendor_site.ops import database

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Act on one mail from standard input, as a mail server's pipe gives it."
    requires_system_checks = []

    def handle(self, *args: Any, **kwargs: Any) -> None:
        raw = sys.stdin.buffer.read(parsing.MAX_BYTES + 1)
        while sys.stdin.buffer.read(1 << 20):  # A mail server takes a closed pipe for a failure.
            pass
        database.require_ready()
        try:
            failed_mail.receive(raw)
        except Exception:
            # This status makes the mail server retry later, so that no move is lost.
            logger.exception("Could not handle the mail")
            sys.exit(TRY_AGAIN)

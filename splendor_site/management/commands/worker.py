"""`splendor worker`: run a Celery worker as its own process."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from splendor_site.ops.serving import production

THREADS = 8


class Command(BaseCommand):
    help = "Run a Celery worker for some queues, or for all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queues", nargs="*", help=", ".join(settings.CELERY_TASK_QUEUES))

    def handle(self, *args: Any, queues: list[str], **kwargs: Any) -> None:
        production.require_ready()
        if not set(queues) <= set(known := settings.CELERY_TASK_QUEUES):
            raise CommandError(f"The queues are {', '.join(known)}.")
        production.try_mail_again()
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        options = [
            "--pool=threads",
            f"--concurrency={THREADS}",
            f"--queues={','.join(queues or known)}",
        ]
        production.exec_module(
            "celery", "--quiet", "--app=splendor_site", "worker", *options, *alone
        )

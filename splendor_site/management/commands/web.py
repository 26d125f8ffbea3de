"""`splendor web`: run the web server as its own processes, under gunicorn."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from splendor_site.ops.serving import production

THREADS = 4


class Command(BaseCommand):
    help = "Run the pages and the API under gunicorn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000")
        parser.add_argument("--processes", type=int, default=os.cpu_count() or 1)

    def handle(self, *args: Any, bind: str, processes: int, **kwargs: Any) -> None:
        production.require_ready()
        if invitation := production.first_staff_line():
            self.stdout.write(invitation)
        sys.stdout.flush()
        threads = THREADS + settings.WAITING_CLIENTS
        options = [
            f"--bind={bind}",
            f"--workers={processes}",
            f"--threads={threads}",
            "--no-control-socket",
        ]
        production.exec_module("gunicorn", *options, "splendor_site.wsgi")

"""`splendor beat`: run the scheduler as its own process."""

from typing import Any

from django.core.management import BaseCommand

from splendor_site.ops.serving import production


class Command(BaseCommand):
    help = "Run Celery's scheduler. A second one does no harm."

    def handle(self, *args: Any, **kwargs: Any) -> None:
        production.require_ready()
        production.exec_module("celery", "--quiet", "--app=splendor_site", "beat")

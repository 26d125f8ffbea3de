"""What benchmarks share."""

import os
import time

import django
from django.core.management import call_command


def set_up():
    """An empty site in a scratch folder, or in the database of DATABASE_URL."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def timed(work, *args, **kwargs):
    start = time.perf_counter()
    work(*args, **kwargs)
    return time.perf_counter() - start

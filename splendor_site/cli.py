"""The `splendor` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from splendor_site.serving import options


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "splendor_site.settings")
    if sys.argv[1:2] == ["serve"]:
        options.export(sys.argv[2:])
    try:
        # Django puts off a settings error until first use, and then shows a traceback.
        import splendor_site.settings  # noqa: F401, PLC0415
    except ImproperlyConfigured as error:
        sys.exit(f"splendor: {error}")
    execute_from_command_line(sys.argv)

"""The `splendor` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from splendor_site.serving import options

REPAIRING = "SPLENDOR_REPAIRING"  # `setup` must start even if the settings are wrong.
TRY_AGAIN = 75  # EX_TEMPFAIL, at which a mail server keeps a mail instead of bouncing it.


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "splendor_site.settings")
    command = "".join(sys.argv[1:2])
    if command == "serve":
        options.export(sys.argv[2:])
    elif command == "setup":
        os.environ[REPAIRING] = "1"
    try:
        # Django puts off a settings error until first use, and then shows a traceback.
        import splendor_site.settings  # noqa: F401, PLC0415
    except ImproperlyConfigured as error:
        sys.stderr.write(f"splendor: {error}\n")
        sys.exit(TRY_AGAIN if command == "receive_mail" else 1)
    execute_from_command_line(sys.argv)

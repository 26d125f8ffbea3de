"""Where temporary files go, such as large uploads and gunicorn's heartbeats."""

import os
import tempfile

from django.conf import settings


def use_site_folder() -> None:
    """Unless TMPDIR is set, use SPLENDOR_HOME/tmp, so that no other folder need be writable."""
    if not os.environ.get("TMPDIR"):
        folder = settings.SPLENDOR_HOME / "tmp"
        folder.mkdir(mode=0o700, exist_ok=True)
        os.environ["TMPDIR"] = tempfile.tempdir = str(folder)

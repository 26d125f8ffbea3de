"""Temporary files, such as large uploads and gunicorn's heartbeats."""

import os
import tempfile

from django.conf import settings


def keep_at_home() -> None:
    """No other folder need be writable. An operator's own TMPDIR still comes first."""
    if not os.environ.get("TMPDIR"):
        folder = settings.SPLENDOR_HOME / "tmp"
        folder.mkdir(mode=0o700, exist_ok=True)
        os.environ["TMPDIR"] = tempfile.tempdir = str(folder)

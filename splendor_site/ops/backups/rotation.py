"""Automatic backups in `SPLENDOR_HOME/backups`, of which the latest few are kept."""

from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from splendor_site.accounts.models import User
from splendor_site.ops.backups import offsite, status, writing

KEPT = {"daily": 7, "before-migration": 5, "download": 1}


def daily() -> None:
    if not User.objects.exists():
        return
    try:
        path = _take("daily", f"{timezone.now():%Y-%m-%d}")
    except Exception as error:
        status.write("failed", error)
        raise
    status.write("failed", "")
    offsite.send(path)


def fresh() -> IO[bytes]:
    """Take a backup now, and return it opened for a download."""
    return _take("download", f"{timezone.now():%Y-%m-%d-%H%M%S-%f}").open("rb")


def before_migration() -> Path:
    return _take("before-migration", f"{timezone.now():%Y-%m-%d-%H%M%S}")


def _take(kind: str, stamp: str) -> Path:
    folder: Path = settings.SPLENDOR_HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / ".lock"):
        if not (path := folder / f"{kind}-{stamp}.zip").exists():
            for unfinished in folder.glob(".backup-*"):  # Left by a process that was killed.
                unfinished.unlink()
            writing.write(path)
        for old in sorted(folder.glob(f"{kind}-*.zip"))[: -KEPT[kind]]:
            old.unlink()
    return path

"""An empty, migrated SQLite database, which tests copy instead of running the migrations."""

import hashlib
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from filelock import FileLock

from tests.support.processes import ROOT, clean_environment

CACHE = ROOT / ".pytest_cache" / "migrated"
DATABASE = "splendor.sqlite3"


@cache
def template():
    """Return the file's path. It is made once, and again when a migration or Django changes."""
    path = CACHE / f"{_fingerprint()}.sqlite3"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not path.exists():
            for outdated in CACHE.glob("*.sqlite3"):
                outdated.unlink()
            _migrate_into(path)
    return path


def copy_to(path):
    path.touch(0o600)
    shutil.copyfile(template(), path)


def _fingerprint():
    packages = [ROOT / name for name in ("games", "splendor_site", "tournaments")]
    sources = sorted(path for each in packages for path in each.rglob("migrations/*.py"))
    sources.append(ROOT / "splendor_site" / "settings.py")
    content = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(django.__version__.encode() + content).hexdigest()[:16]


def _migrate_into(path):
    with TemporaryDirectory(dir=CACHE) as home:
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"]
        subprocess.run(command, env=clean_environment(home), check=True)
        Path(home, DATABASE).replace(path)

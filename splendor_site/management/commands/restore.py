"""`splendor restore`: load a backup into an empty site."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from splendor_site.ops import database
from splendor_site.ops.backups import reading
from splendor_site.ops.backups.tables import BadBackup


class Command(BaseCommand):
    help = "Fill an empty site from a backup, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, verbosity: int, **kwargs: Any) -> None:
        file = file.absolute()  # So that messages show the full path.
        try:
            with database.migration_lock():
                manifest = reading.restore(file, progress=verbosity > 0)
        except BadBackup as error:
            raise CommandError(f"{error} Nothing was restored.") from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        when = f"{manifest.taken_at:%Y-%m-%d %H:%M} UTC"
        self.stdout.write(f"Restored the site as of {when}. The clocks have the time since back.")

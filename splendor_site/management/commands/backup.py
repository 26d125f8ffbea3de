"""`splendor backup`: write the whole site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from splendor_site.ops import database
from splendor_site.ops.backups import writing


class Command(BaseCommand):
    help = "Write the whole site into one file. It can be running meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, verbosity: int, **kwargs: Any) -> None:
        file = file.absolute()  # So that messages show the full path.
        with database.migration_lock() as executor:
            if not executor.loader.applied_migrations:
                raise CommandError(
                    "There is no site here yet. Check SPLENDOR_HOME and DATABASE_URL."
                )
        try:
            writing.write(file, progress=verbosity > 0)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {file}. It holds every seat's link, so keep it private.")

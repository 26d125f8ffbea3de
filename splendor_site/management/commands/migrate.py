"""`splendor migrate`: back up, then migrate."""

from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from splendor_site.ops import database
from splendor_site.ops.backups import rotation


class Command(migrate.Command):
    """Django's `migrate`, which first takes a backup if it will change an existing database."""

    def handle(self, *args: Any, **options: Any) -> None:
        executor, only_looks = database.executor(), options["plan"] or options["check_unapplied"]
        is_changing = database.is_behind(executor) or options["migration_name"]
        if executor.loader.applied_migrations and is_changing and not only_looks:
            try:
                self.stdout.write(f"Took a backup first: {rotation.before_migration()}")
            except OSError as error:
                raise CommandError(
                    f"No backup could be taken, so nothing was migrated: {error}"
                ) from error
        super().handle(*args, **options)

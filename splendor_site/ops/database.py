"""Getting the database ready for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def migrate() -> None:
    with migration_lock() as executor:
        if is_behind(executor):
            call_command("migrate", verbosity=0)


def require_ready() -> None:
    """Migrate a new database. Raises CommandError if an existing one needs migrating.

    That one is not migrated here, since an older release may still be serving it.
    """
    with migration_lock() as executor:
        if not executor.loader.applied_migrations:
            call_command("migrate", verbosity=0)
        elif is_behind(executor):
            raise CommandError("The database is from an older release: run `splendor migrate`.")


@contextmanager
def migration_lock() -> Iterator[MigrationExecutor]:
    """Hold the file lock for migrations, since scripts often start `serve` and `token` together."""
    with FileLock(settings.SPLENDOR_HOME / "migrate.lock"):
        yield executor()


def executor() -> MigrationExecutor:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        cause = str(error).strip().splitlines()[0]
        raise CommandError(f"The database (DATABASE_URL) cannot be opened: {cause}") from error
    return MigrationExecutor(connection)


def is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))

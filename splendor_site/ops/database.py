"""Getting the database ready for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def migrate() -> None:
    with alone() as executor:
        if is_behind(executor):
            call_command("migrate", verbosity=0)


def require_ready() -> None:
    """Set up a new database. An old one is left alone, since an old release may be serving it."""
    with alone() as executor:
        if not executor.loader.applied_migrations:
            call_command("migrate", verbosity=0)
        elif is_behind(executor):
            raise CommandError("The database is from an older release: run `splendor migrate`.")


@contextmanager
def alone() -> Iterator[MigrationExecutor]:
    """A script often starts `serve` and `token` together, and only one may migrate."""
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

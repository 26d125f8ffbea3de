"""Writing a backup from a consistent snapshot, while the site keeps running."""

import json
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from tqdm import tqdm

from splendor_site.ops.backups import tables


def write(path: Path, *, progress: bool = False) -> None:
    """Write a backup atomically, to a file that only its owner can read."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as file:
        try:
            with _snapshot():
                _write_archive(file, progress=progress)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def _write_archive(file: IO[bytes], *, progress: bool) -> None:
    taken_at, loader = timezone.now(), MigrationLoader(connection)
    migrations = tables.latest(
        key for key in loader.applied_migrations if key in loader.graph.nodes
    )
    models = tables.models_at(loader, migrations)
    counts = {name: tables.rows_of(model).count() for name, model in models.items()}
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        tqdm(total=sum(counts.values()), unit=" rows", desc="Backup", disable=not progress) as bar,
    ):
        manifest = {
            "format": tables.FORMAT,
            "taken_at": taken_at,
            "migrations": migrations,
            "rows": counts,
        }
        archive.writestr(tables.MANIFEST, json.dumps(manifest, default=tables.encode))
        for name, model in models.items():
            columns = list(tables.columns_of(model))
            rows = tables.rows_of(model).order_by("pk").values_list(*columns)
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                lines.write(json.dumps(columns).encode() + b"\n")
                for row in rows.iterator(tables.BATCH):
                    lines.write(json.dumps(row, default=tables.encode).encode() + b"\n")
                    bar.update()


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock, and block all moves.
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")

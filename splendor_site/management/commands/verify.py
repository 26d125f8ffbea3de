"""`splendor verify`: replay game records or stored games, and report any that differ."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games import rules, selectors
from splendor_site.ops import database

# The name of a game, and what is wrong with it, if anything.
Verdict = tuple[str, str | None]


class Command(BaseCommand):
    help = "Replay game records, or every stored game, and name each that differs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--stored", action="store_true", help="check this site's games")

    def handle(self, *args: Any, files: list[Path], stored: bool, **kwargs: Any) -> None:
        if bool(files) == stored:
            raise CommandError("Give either record files or --stored.")
        exact = total = 0
        for name, fault in _stored() if stored else _files(files):
            total += 1
            if fault:
                self.stdout.write(f"{name}: {fault}")
            else:
                exact += 1
        self.stdout.write(f"{exact} of {total} exact")
        if exact < total:
            sys.exit(1)


def _stored() -> Iterator[Verdict]:
    database.require_ready()
    for game in selectors.games().order_by("pk").iterator(chunk_size=500):
        yield f"game {game.pk}", selectors.discrepancy(game)


def _files(paths: list[Path]) -> Iterator[Verdict]:
    for path in paths:
        try:
            records = _records(path)
        except OSError as error:
            yield str(path), f"It cannot be read: {error.strerror}."
            continue
        if not records:
            yield str(path), "It holds no record."
        for line, text in records:
            yield f"{path}:{line}", _fault(text)


def _records(path: Path) -> list[tuple[int, str]]:
    """Return each record with its line number. A file is JSON lines, or one JSON document."""
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    return [(1, text)]


def _fault(text: str) -> str | None:
    try:
        rules.check_record(json.loads(text))
    except rules.BadRecord as error:
        return str(error)
    except (ValueError, RecursionError) as error:
        return f"It is not JSON: {error}"
    return None

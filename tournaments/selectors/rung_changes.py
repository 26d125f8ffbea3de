"""The history of a ladder's rungs. A correction is a new change, and removes no earlier one."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from tournaments import ladder
from tournaments.models import LadderStep, Result, Tournament
from tournaments.scoring import Finishes
from tournaments.selectors import ladders, tables
from tournaments.selectors.text_audiences import Reader

CORRECTION = "correction"
LAST = 2**63  # Sorts after every id, among events with the same time.

Key = tuple[datetime, int]


class Shift(NamedTuple):
    entry: int
    before: int | None
    after: int | None


class Change(NamedTuple):
    at: datetime
    cause: str  # A kind of step, or CORRECTION.
    source: LadderStep | Result
    entry: int | None = None
    table: int | None = None
    finishes: Finishes = ()
    moved: Sequence[Shift] = ()
    reason: str = ""  # The reason stored on `source`, if the viewer may read it.


class _Happening(NamedTuple):
    known_at: Key
    counts_at: Key  # For a correction, the key of the result that it corrects.
    step: ladder.Step | None
    change: Change


def changes(tournament: Tournament, reader: Reader) -> list[Change]:
    """Return every event that moved someone, oldest first.

    In each, the players directly involved come before those who were only shifted.
    """
    found, before = [], dict[int, int]()
    for change, after in _replay(tournament):
        by_place = sorted(change.finishes, key=lambda finish: finish.place)
        named = [change.entry, *(finish.player for finish in by_place)]
        everyone = filter(None, dict.fromkeys([*named, *after, *before]))
        shifts = (Shift(entry, before.get(entry), after.get(entry)) for entry in everyone)
        if moved := [shift for shift in shifts if shift.before != shift.after]:
            found.append(change._replace(moved=moved, reason=reader.read(change.source, "reason")))
        before = after
    return found


def rung_history(tournament: Tournament, entries: Sequence[int]) -> dict[int, list[int | None]]:
    """Return these entries' rungs after each change to any of them. None means off the ladder."""
    held = ([after.get(entry) for entry in entries] for _, after in _replay(tournament))
    columns = [column for column, _ in groupby(held) if any(column)]
    return {entry: [column[at] for column in columns] for at, entry in enumerate(entries)}


def _replay(tournament: Tournament) -> Iterator[tuple[Change, dict[int, int]]]:
    """Yield each event in the order that it became known, with the rungs after it."""
    steps, order, latest = dict[Key, ladder.Step | None](), ladder.Order(), None
    for _, key, step, change in sorted(_happenings(tournament), key=lambda each: each.known_at):
        steps[key] = step
        if latest and key <= latest:
            order = ladder.Order(filter(None, map(steps.get, sorted(steps))))
        elif step:
            order.take(step)
        latest = max(latest or key, key)
        yield change, order.rungs()


def _happenings(tournament: Tournament) -> Iterator[_Happening]:
    logged = {}
    for row in tournament.steps.all():
        key = row.at, row.pk
        if row.table_id:
            logged[row.table_id, row.at] = key
        else:
            change = Change(row.at, row.kind, row, row.entry_id)
            yield _Happening(key, key, ladders.step_of(row.kind, row.entry_id, row.rung), change)
    if not logged and tournament.system.has_rounds:
        return
    results = Result.objects.filter(table__tournament=tournament).order_by("pk")
    finishes, sides, seen = tables.finishes_by_result(results), ladders.sides(tournament), set()
    for result in results:
        table, game = result.table_id, finishes.get(result.pk, [])
        # A table's step is deleted when it is replayed, so an earlier result may have none.
        key = logged.get((table, result.climbed_at), (result.climbed_at, LAST - table))
        known_at, cause = key, str(LadderStep.Kind.RESULT)
        if key in seen:
            known_at, cause = (result.recorded_at, LAST + result.pk), CORRECTION
        seen.add(key)
        change = Change(known_at[0], cause, result, table=table, finishes=game)
        yield _Happening(known_at, key, ladders.step_by(game, sides.get(table)), change)

"""Handing a ladder's stored log and challenges to the pure library."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from tournaments import ladder
from tournaments.models import Challenge, LadderStep, Tournament
from tournaments.selectors import leagues, tables


def rungs(tournament: Tournament) -> dict[int, int]:
    """The rung of each entry by the log, which the stored standings may lag behind."""
    return ladder.replay(_steps(tournament).values())


def situation(tournament: Tournament, rungs: Mapping[int, int]) -> ladder.Situation:
    limits, now = tournament.ladder.limits, timezone.now()
    still_counts = Q(table__result=None) | Q(table__result__ended_at__gt=now - limits.rest)
    challenges = Challenge.objects.filter(still_counts, table__tournament=tournament)
    challenges = challenges.exclude(table__result__void=True)
    rows = challenges.values_list("challenger", "defender", "table__result__ended_at")
    return ladder.Situation(
        limits, rungs, (ladder.Bout(*row) for row in rows), now, away(tournament)
    )


def away(tournament: Tournament) -> set[int]:
    """The entries that are neither challenged nor paired just now."""
    paused = leagues.playing(tournament).filter(paused=True).values_list("pk", flat=True)
    return {*paused, *on_holiday(tournament)}


def on_holiday(tournament: Tournament) -> set[int]:
    """Within the allowance."""
    travellers, now = (
        leagues.playing(tournament).exclude(member__user__stored_holidays=[]),
        timezone.now(),
    )
    return {
        entry.pk
        for entry in travellers
        if entry.player
        and any(start <= now < end for start, end in tournament.terms.holidays_of(entry.player))
    }


class Shift(NamedTuple):
    entry: int
    before: int | None
    after: int | None


class Change(NamedTuple):
    step: LadderStep
    moved: list[Shift]


def changes(tournament: Tournament) -> list[Change]:
    """Every step that moved someone, oldest first, without those who only made room."""
    steps = _steps(tournament)
    rows = tournament.steps.select_related("entry__member__user", "table").in_bulk()
    found, before = [], dict[int, int]()
    for pk, after in zip(steps, ladder.unfold(steps.values()), strict=True):
        shifts = (
            Shift(entry, before.get(entry), after.get(entry)) for entry in _named_in(steps[pk])
        )
        if moved := [shift for shift in shifts if shift.before != shift.after]:
            found.append(Change(rows[pk], moved))
        before = after
    return found


def rung_history(tournament: Tournament, entries: Sequence[int]) -> dict[int, list[int | None]]:
    """Their rungs from when the first of them joined, and after each change to one of them."""
    held = (
        [after.get(entry) for entry in entries]
        for after in ladder.unfold(_steps(tournament).values())
    )
    columns = [column for column, _ in groupby(held) if any(column)]
    return {entry: [column[at] for column in columns] for at, entry in enumerate(entries)}


def _named_in(step: ladder.Step) -> Collection[int]:
    if isinstance(step, ladder.Swap):
        return step.places
    return (step.challenger, step.defender) if isinstance(step, ladder.Climb) else (step.entry,)


def _steps(tournament: Tournament) -> dict[int, ladder.Step]:
    """By the id of their row."""
    results, steps = _results(tournament), dict[int, ladder.Step]()
    rows = tournament.steps.values_list("pk", "kind", "entry", "table", "rung")
    for pk, kind, entry, table, rung in rows:
        match kind:
            case LadderStep.Kind.JOIN:
                steps[pk] = ladder.Join(entry, rung)
            case LadderStep.Kind.WITHDRAW:
                steps[pk] = ladder.Withdraw(entry)
            case LadderStep.Kind.MOVE if rung:
                steps[pk] = ladder.Move(entry, rung)
            case LadderStep.Kind.RESULT if table in results:
                steps[pk] = results[table]
    return steps


def _results(tournament: Tournament) -> dict[int, ladder.Step]:
    challenges = Challenge.objects.filter(table__tournament=tournament)
    sides = {row[0]: row[1:] for row in challenges.values_list("table", "challenger", "defender")}
    steps: dict[int, ladder.Step] = {}
    for table, finishes in tables.finishes_by_entry(tournament.tables.all()).items():
        places = {finish.player: finish.place for finish in finishes}
        if table not in sides:
            steps[table] = ladder.Swap(places)
        elif places[sides[table][1]] > 1:
            steps[table] = ladder.Climb(*sides[table])
    return steps

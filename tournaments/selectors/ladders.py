"""Handing a ladder's stored log and challenges to the pure library."""

from collections.abc import Iterator, Mapping

from django.db.models import F, Q
from django.utils import timezone

from tournaments import ladder
from tournaments.models import Challenge, LadderStep, Score, Tournament


def rungs(tournament: Tournament) -> dict[int, int]:
    """The rung of each entry by the log, which the stored standings may lag behind."""
    return ladder.replay(_steps(tournament))


def situation(tournament: Tournament, rungs: Mapping[int, int]) -> ladder.Situation:
    limits, now = tournament.ladder.limits, timezone.now()
    still_counts = Q(table__result=None) | Q(table__result__ended_at__gt=now - limits.rest)
    challenges = Challenge.objects.filter(still_counts, table__tournament=tournament)
    rows = challenges.values_list("challenger", "defender", "table__result__ended_at")
    return ladder.Situation(limits, rungs, (ladder.Bout(*row) for row in rows), now)


def _steps(tournament: Tournament) -> Iterator[ladder.Step]:
    climbs = _climbs(tournament)
    for kind, entry, table, rung in tournament.steps.values_list("kind", "entry", "table", "rung"):
        match kind:
            case LadderStep.Kind.JOIN:
                yield ladder.Join(entry)
            case LadderStep.Kind.WITHDRAW:
                yield ladder.Withdraw(entry)
            case LadderStep.Kind.MOVE if rung:
                yield ladder.Move(entry, rung)
            case LadderStep.Kind.RESULT if table in climbs:
                yield climbs[table]


def _climbs(tournament: Tournament) -> dict[int, ladder.Climb]:
    """The tables at which the challenger won: those where the defender did not place first."""
    defeats = Score.objects.filter(
        result__stands_at__tournament=tournament,
        chair__entry=F("chair__table__challenge__defender"),
        place__gt=1,
    )
    rows = defeats.values_list(
        "chair__table", "chair__table__challenge__challenger", "chair__entry"
    )
    return {table: ladder.Climb(challenger, defender) for table, challenger, defender in rows}

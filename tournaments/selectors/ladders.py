"""Loading a ladder's steps and challenges for `tournaments.ladder`."""

from collections.abc import Mapping
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments import ladder
from tournaments.models import Chair, Challenge, Entry, LadderStep, Tournament
from tournaments.scoring import Finishes
from tournaments.selectors import leagues, tables


def rungs(tournament: Tournament, *, but_for: int = 0) -> dict[int, int]:
    """Compute each entry's rung from the ladder's steps. The stored standings may be older.

    `but_for` is the id of a table whose result is ignored.
    """
    counted = tournament.tables.exclude(pk=but_for)
    games, challenges = tables.finishes_by_entry(counted), sides(tournament)
    steps = (
        step_by(games.get(table, []), challenges.get(table))
        if table
        else step_of(kind, entry, rung)
        for kind, entry, table, rung in tournament.steps.values_list(
            "kind", "entry", "table", "rung"
        )
    )
    return ladder.replay(filter(None, steps))


def situation(tournament: Tournament, rungs: Mapping[int, int]) -> ladder.Situation:
    limits, now = tournament.ladder.limits, timezone.now()
    still_counts = Q(table__result=None) | Q(table__result__ended_at__gt=now - limits.rest)
    challenges = Challenge.objects.filter(still_counts, table__tournament=tournament)
    challenges = challenges.exclude(table__result__void=True)
    rows = challenges.values_list("challenger", "defender", "table__result__ended_at")
    bouts, resting = (ladder.Bout(*row) for row in rows), on_holiday(tournament)
    return ladder.Situation(limits, rungs, bouts, now, _paused(tournament) | resting, resting)


def opponents_for(entry: Entry, situation: ladder.Situation, most: int = 3) -> list[Entry]:
    """Return the entries that this one can challenge now, the nearest first."""
    if not (entry.tournament.system.takes_challenges and entry.tournament.is_running):
        return []
    rung = situation.rungs.get(entry.pk, 0)
    above = sorted(
        (other for other, held in situation.rungs.items() if held < rung),
        key=lambda other: -situation.rungs[other],
    )
    free = list(islice((e for e in above if situation.obstacle(entry.pk, e) is None), most))
    found = leagues.entries().in_bulk(free)
    return [found[pk] for pk in free]


def away(tournament: Tournament) -> set[int]:
    """Return the ids of entries that are paused, banned or on holiday, and so get no new game."""
    return _paused(tournament) | on_holiday(tournament)


def on_holiday(tournament: Tournament) -> set[int]:
    """Return the ids of entries whose players are on a holiday that the season allows."""
    now, terms = timezone.now(), tournament.terms
    travellers = leagues.playing(tournament).exclude(member__user__stored_holidays=[])
    return {
        entry.pk
        for entry in travellers
        if entry.player and any(holiday.has(now) for holiday in terms.holidays_of(entry.player))
    }


def without_game(tournament: Tournament) -> QuerySet[Entry]:
    """Return the active entries that have no unfinished table."""
    seated = Chair.objects.filter(table__tournament=tournament, table__result=None)
    return leagues.playing(tournament).exclude(pk__in=seated.values("entry"))


def sides(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """Return the ids of the challenger and the defender, by table id."""
    challenges = Challenge.objects.filter(table__tournament=tournament)
    return {row[0]: row[1:] for row in challenges.values_list("table", "challenger", "defender")}


def step_of(kind: str, entry: int | None, rung: int | None) -> ladder.Step | None:
    """Convert the columns of a `LadderStep` that is not a result."""
    match kind:
        case LadderStep.Kind.JOIN if entry:
            return ladder.Join(entry, rung)
        case LadderStep.Kind.WITHDRAW if entry:
            return ladder.Withdraw(entry)
        case LadderStep.Kind.RETURN if entry:
            return ladder.Return(entry)
        case LadderStep.Kind.MOVE if entry and rung:
            return ladder.Move(entry, rung)
    return None


def step_by(game: Finishes, challenge: tuple[int, int] | None) -> ladder.Step | None:
    """Return the step that a game's result causes, or None if it moves nobody."""
    if not (places := {finish.player: finish.place for finish in game}):
        return None
    if challenge is None:
        return ladder.Swap(places)
    return ladder.Climb(*challenge) if places[challenge[1]] > 1 else None


def _paused(tournament: Tournament) -> set[int]:
    is_out = Q(paused=True) | Q(member__user__is_active=False)
    return set(leagues.playing(tournament).filter(is_out).values_list("pk", flat=True))

"""Queries about tables, their results and disputes."""

from itertools import groupby
from operator import itemgetter

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce

from games.models import LogEntry, Via
from splendor_site.accounts.models import User
from tournaments.models import (
    Act,
    AuditLine,
    Chair,
    Dispute,
    Entry,
    Member,
    Result,
    Score,
    Table,
    Tournament,
)
from tournaments.scoring import Finish, Finishes, without
from tournaments.selectors import leagues

OPENING_TURNS = 8  # Up to here, restarting a game costs its players little.
ANNULLED = "chair__entry__disqualification__annuls"  # The lookup from a `Score`.


def tables() -> QuerySet[Table]:
    """Return all tables outside draft rounds, loaded as by `with_drafts`."""
    return with_drafts().exclude(round__is_draft=True)


def with_drafts() -> QuerySet[Table]:
    """Return all tables with everything that is needed to show them, in three queries."""
    chairs = Chair.objects.select_related(
        "entry__member__user", "entry__disqualification", "member__user"
    )
    scores = Score.objects.select_related("chair__member__user").order_by("place", "chair__index")
    unanswered = Dispute.objects.filter(table=OuterRef("pk"), answered_at=None)
    found = Table.objects.annotate(is_disputed=Exists(unanswered)).select_related(
        "result", "challenge", "round"
    )
    return found.prefetch_related(Prefetch("chairs", chairs), Prefetch("result__scores", scores))


def undecided(tournament: Tournament) -> QuerySet[Table]:
    """Return the tables without a result, except those of rounds that have not opened."""
    begun = Q(round=None) | Q(round__opened_at__isnull=False)
    return tournament.tables.filter(begun, result=None)


def in_play(tournament: Tournament) -> QuerySet[Table]:
    """Return the undecided tables, except those that wait for an earlier game of their match."""
    found = undecided(tournament)
    return found.filter(is_held=False) if tournament.is_running else found


def unstarted(tournament: Tournament) -> QuerySet[Table]:
    """Return the undecided online tables that have no game yet, as happens in a large round."""
    return (
        undecided(tournament).filter(game=None)
        if not tournament.in_person
        else Table.objects.none()
    )


def ready_to_start(tournament: Tournament) -> QuerySet[Table]:
    """Return the unstarted tables, except those that wait for an earlier game of their match."""
    return unstarted(tournament).filter(is_held=False)


def begun_by(entry_id: int, tables: QuerySet[Table]) -> QuerySet[Table]:
    """Return the entry's tables with a move of its own, many moves, or an entered result."""
    moved = LogEntry.objects.filter(
        game=OuterRef("table__game"), seat=OuterRef("index"), effects__isnull=False
    ).exclude(via=Via.TIMEOUT)
    is_entered = Q(table__result__entered_by__isnull=False) | Q(
        table__result__isnull=False, table__game=None
    )
    is_begun = Q(Exists(moved)) | Q(table__game__turn__gt=OPENING_TURNS) | is_entered
    return tables.filter(pk__in=Chair.objects.filter(is_begun, entry=entry_id).values("table"))


def unplayed(tournament: Tournament) -> QuerySet[Table]:
    """Return the undecided tables at which nobody has moved."""
    return undecided(tournament).filter(Q(game=None) | Q(game__sequence=0))


def not_played_out(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Return the tables whose result is void, comes from a stopped game, or lacks card counts."""
    stop = LogEntry.objects.filter(game=OuterRef("game"), seat=None)
    uncounted = Score.objects.filter(result=OuterRef("result"), cards=None, forfeit=False)
    return tables.filter(
        Q(result__void=True) | Q(Exists(stop), result__entered_by=None) | Q(Exists(uncounted))
    ).exclude(result=None)


def overdue(tournament: Tournament) -> QuerySet[Table]:
    """Return the tables that were undecided when their round ended or the season closed.

    Tables that were added or replayed after the close are not overdue.
    """
    is_late = Q(round__ended_at__isnull=False)
    if closed_at := tournament.closed_at:
        replayed = Result.objects.filter(table=OuterRef("pk"), recorded_at__gt=closed_at)
        is_late |= Q(~Exists(replayed), created_at__lte=closed_at)
    return undecided(tournament).filter(is_late)


def misseating(tournament: Tournament) -> QuerySet[Table]:
    """Return the tables whose changed result means that the wrong player played a later round."""
    return tournament.tables.filter(misseats=True)


def rulings(table: Table) -> QuerySet[AuditLine]:
    acts = [Act.RESULT_ENTERED, Act.CORRECTED, Act.VOIDED, Act.REPLAYED, Act.UPHELD]
    return AuditLine.objects.filter(table=table, act__in=acts)


def chair_of(user: User | None, table: Table) -> Chair | None:
    """Return the user's chair at this table, or None."""
    if user is None:
        return None
    return table.chairs.filter(member__in=leagues.members_of(user)).first()


def disputes(tournament: Tournament) -> QuerySet[Dispute]:
    unanswered = Dispute.objects.filter(table__tournament=tournament, answered_at=None)
    return unanswered.select_related("table", "member__user")


def disputed(tournament: Tournament) -> dict[Table, dict[Member, list[str]]]:
    """Return each disputed table with each player's reasons, all in the order they were given."""
    unanswered = disputes(tournament).select_related("table__round").order_by("pk")
    found: dict[Table, dict[Member, list[str]]] = {}
    for each in unanswered.prefetch_related("table__chairs__member__user"):
        found.setdefault(each.table, {}).setdefault(each.member, []).append(str(each.reason))
    return found


def removed_from(entry: Entry) -> QuerySet[Table]:
    """Return the tables whose game the entry was removed from, and that have had no ruling."""
    removal = LogEntry.objects.filter(
        game=OuterRef("table__game"), seat=OuterRef("index"), via=Via.FORCED, effects__isnull=True
    )
    chairs = entry.chairs.filter(Exists(removal))
    is_as_played = Q(result=None) | Q(result__entered_by=None, result__void=False)
    return tables().filter(is_as_played, pk__in=chairs.values("table")).order_by("pk")


def decided_with(entry: Entry) -> QuerySet[Table]:
    """Return the entry's tables that have a result which is not void."""
    return tables().filter(chairs__entry=entry, result__void=False).order_by("pk")


def finishes_by_entry(tables: QuerySet[Table]) -> dict[int, Finishes]:
    """Return each table's current result as it counts, by table id. Players are entries' ids.

    Annulled entries are left out, and so is a table at which only one other played.
    """
    return _finishes(Score.objects.filter(result__in=tables.values("result")))


def finishes_as_played(tables: QuerySet[Table]) -> dict[int, Finishes]:
    """Like `finishes_by_entry`, but with the annulled entries in their places."""
    return _finishes(Score.objects.filter(result__in=tables.values("result")), annulling=False)


def finishes_by_result(results: QuerySet[Result]) -> dict[int, Finishes]:
    """Return these results as they count, by result id, including those later corrected."""
    return _finishes(Score.objects.filter(result__in=results), by="result")


def counted_scores() -> QuerySet[Score]:
    """Return the scores that no annulment takes away. Their places are still as played."""
    kept = Score.objects.filter(Q(**{ANNULLED: None}) | Q(**{ANNULLED: False}))
    return kept.filter(Exists(kept.filter(result=OuterRef("result")).exclude(pk=OuterRef("pk"))))


def _finishes(
    scores: QuerySet[Score], by: str = "result__table", *, annulling: bool = True
) -> dict[int, Finishes]:
    """Group the scores by the column `by`, in the order that the games ended."""
    rows = scores.order_by("result__ended_at", by, "chair__index").values_list(
        by, ANNULLED, "chair__entry", "place", Coalesce("prestige", 0), "forfeit"
    )
    games: dict[int, Finishes] = {}
    for key, group in groupby(rows.iterator(chunk_size=10_000), key=itemgetter(0)):
        lines = list(group)
        game: Finishes = [Finish._make(line[2:]) for line in lines]
        if annulling and (annulled := [line[2] for line in lines if line[1]]):
            game = without(game, annulled)
        if game:
            games[key] = game
    return games

"""Tables and the results that stand at them."""

from itertools import groupby
from operator import itemgetter

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce

from games.models import LogEntry
from splendor_site.accounts.models import User
from tournaments.models import (
    Act,
    AuditLine,
    Chair,
    Dispute,
    Result,
    Score,
    Table,
    Tournament,
)
from tournaments.scoring import Finish, Finishes
from tournaments.selectors import leagues


def tables() -> QuerySet[Table]:
    return with_drafts().exclude(round__is_draft=True)


def with_drafts() -> QuerySet[Table]:
    """Tables with all that showing one needs, in three queries."""
    chairs = Chair.objects.select_related("entry__member__user", "member__user")
    scores = Score.objects.select_related("chair__member__user").order_by("place", "chair__index")
    unanswered = Dispute.objects.filter(table=OuterRef("pk"), answered_at=None)
    found = Table.objects.annotate(is_disputed=Exists(unanswered)).select_related(
        "result", "challenge", "round"
    )
    return found.prefetch_related(Prefetch("chairs", chairs), Prefetch("result__scores", scores))


def undecided(tournament: Tournament) -> QuerySet[Table]:
    """Tables that are being played, or should be."""
    begun = Q(round=None) | Q(round__opened_at__isnull=False)
    return tournament.tables.filter(begun, result=None)


def unstarted(tournament: Tournament) -> QuerySet[Table]:
    """Those of a large round whose games are still to be started."""
    return (
        undecided(tournament).filter(game=None)
        if not tournament.in_person
        else Table.objects.none()
    )


def unplayed(tournament: Tournament) -> QuerySet[Table]:
    """The undecided tables at which nobody has moved."""
    return undecided(tournament).filter(Q(game=None) | Q(game__sequence=0))


def not_played_out(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Those whose result is void, is of a game that was stopped, or lacks a count of cards."""
    stop = LogEntry.objects.filter(game=OuterRef("game"), seat=None)
    uncounted = Score.objects.filter(result=OuterRef("result"), cards=None, forfeit=False)
    return tables.filter(
        Q(result__void=True) | Q(Exists(stop), result__entered_by=None) | Q(Exists(uncounted))
    ).exclude(result=None)


def overdue(tournament: Tournament) -> QuerySet[Table]:
    """Undecided when their round ended or the season closed. Not a game that was set since."""
    is_late = Q(round__ended_at__isnull=False)
    if closed_at := tournament.closed_at:
        replayed = Result.objects.filter(table=OuterRef("pk"), recorded_at__gt=closed_at)
        is_late |= Q(~Exists(replayed), created_at__lte=closed_at)
    return undecided(tournament).filter(is_late)


def misseating(tournament: Tournament) -> QuerySet[Table]:
    return tournament.tables.filter(misseats=True)


def rulings(table: Table) -> QuerySet[AuditLine]:
    acts = [Act.RESULT_ENTERED, Act.CORRECTED, Act.VOIDED, Act.REPLAYED, Act.UPHELD]
    return AuditLine.objects.filter(table=table, act__in=acts)


def chair_of(user: User | None, table: Table) -> Chair | None:
    """In person nobody need accept, so a line of the roster may have only their address."""
    if user is None:
        return None
    return table.chairs.filter(member__in=leagues.lines_of(user)).first()


def disputes(tournament: Tournament) -> QuerySet[Dispute]:
    unanswered = Dispute.objects.filter(table__tournament=tournament, answered_at=None)
    return unanswered.select_related("table", "member__user")


def finishes_by_entry(tables: QuerySet[Table]) -> dict[int, Finishes]:
    """By table."""
    return _finishes(Score.objects.filter(result__in=tables.values("result")))


def finishes_by_result(results: QuerySet[Result]) -> dict[int, Finishes]:
    """Also of those that no longer stand."""
    return _finishes(Score.objects.filter(result__in=results), by="result")


def _finishes(scores: QuerySet[Score], by: str = "result__table") -> dict[int, Finishes]:
    """For each table, in the order the games ended."""
    rows = scores.order_by("result__ended_at", by, "chair__index").values_list(
        by, "chair__entry", "place", Coalesce("prestige", 0), "forfeit"
    )
    by_table = groupby(rows.iterator(chunk_size=10_000), key=itemgetter(0))
    return {table: [Finish._make(row[1:]) for row in game] for table, game in by_table}

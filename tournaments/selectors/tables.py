"""Tables and the results that stand at them."""

from itertools import groupby
from operator import itemgetter
from typing import Literal

from django.db.models import Prefetch, QuerySet

from games.models import Game
from tournaments.models import Chair, League, Score, Table, Tournament
from tournaments.scoring import Finish, Finishes


def tables() -> QuerySet[Table]:
    """Tables with all that showing one needs, in three queries."""
    chairs = Chair.objects.select_related("entry__member__user")
    scores = Score.objects.select_related("chair__member__user").order_by("place", "chair__index")
    return Table.objects.select_related(
        "result", "challenge__challenger__member__user", "challenge__defender__member__user"
    ).prefetch_related(Prefetch("chairs", chairs), Prefetch("result__scores", scores))


def unrecorded() -> QuerySet[Table]:
    """Tables whose game has finished, but whose result has not been taken down yet."""
    return Table.objects.filter(result=None, game__status=Game.Status.FINISHED)


def finishes_by_entry(tournament: Tournament) -> list[Finishes]:
    return _finishes(Score.objects.filter(result__stands_at__tournament=tournament), "entry")


def rated_finishes_by_member(league: League) -> list[Finishes]:
    scores = Score.objects.filter(result__stands_at__tournament__league=league, result__rated=True)
    return _finishes(scores, "member")


def _finishes(scores: QuerySet[Score], player: Literal["entry", "member"]) -> list[Finishes]:
    """One list for each game, in the order the games ended."""
    rows = scores.order_by("result__ended_at", "result__table", "chair__index").values_list(
        "result", f"chair__{player}", "place", "prestige", "forfeit"
    )
    return [[Finish(*row[1:]) for row in game] for _, game in groupby(rows, key=itemgetter(0))]

"""A player's rank in each of their seasons and ladders."""

from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Subquery

from splendor_site.accounts.models import User
from tournaments.models import Entry, Standing, Tournament


class Rank(NamedTuple):
    season: Tournament
    rank: int
    among: int  # The players in the division, or in the season if it shows no divisions.
    division: str


def of(player: User) -> dict[int, Rank]:
    """Return the ranks by season id. Only on a ladder is there one before the first result."""
    # `rank` runs on through the divisions, so this is the same for all the rows of one.
    offset = F("rank") - F("division_rank")
    everyone = Standing.objects.filter(tournament=OuterRef("tournament")).order_by()
    peers = everyone.alias(offset=offset).filter(offset=OuterRef("offset"))
    own = Standing.objects.filter(
        entry__member__user=player, entry__member__left_at=None, entry__state=Entry.State.ACTIVE
    )
    rows = (
        own.annotate(offset=offset)
        .annotate(
            among=Subquery(peers.values("tournament").annotate(n=Count("pk")).values("n")),
            total=Subquery(everyone.values("tournament").annotate(n=Count("pk")).values("n")),
        )
        .select_related("entry", "tournament__terms", "tournament__league")
        .order_by("-tournament_id")
    )
    found = {}
    for row in rows:
        season, number = row.tournament, row.entry.division
        if row.played or season.is_ladder:
            name = season.system.division_name(number) if number and row.among < row.total else ""
            found[season.pk] = Rank(season, row.division_rank, row.among, name)
    return found

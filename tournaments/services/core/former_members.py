"""Members who are known only from imported results, and moving results between members."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from splendor_site.core.rows import repoint, save
from splendor_site.core.text import one_line
from tournaments.models import (
    Chair,
    Entry,
    League,
    Member,
    PastChampion,
    PastGame,
    PastScore,
    ReportLine,
    Result,
    Table,
)
from tournaments.scoring import FIRST_RATING

# A member has at most one of these per season, table or report, so `repoint` cannot move them.
PASSED_APART = {Entry, Chair, ReportLine}


def add_former(league: League, names: Sequence[str]) -> list[Member]:
    now = timezone.now()
    return Member.objects.bulk_create(
        Member(league=league, guest_name=one_line(name), is_from_past=True, left_at=now)
        for name in names
    )


def drop_unused(league: League) -> None:
    """Delete the former members who have no game and no title left."""
    scored, crowned = (m.objects.filter(member=OuterRef("pk")) for m in (PastScore, PastChampion))
    league.members.filter(~Exists(scored), ~Exists(crowned), is_from_past=True).delete()


def have_met(one: Member, other: Member) -> bool:
    return one.past_scores.filter(game__scores__member=other).exists()


def replace_imported(result: Result) -> None:
    """If the same game was also imported, link it to the table, so that it counts only once."""
    table, places = result.table, set(result.scores.values_list("chair__member", "place"))
    league = table.tournament.league
    is_same = Q(played_on=result.ended_at.astimezone(ZoneInfo(league.time_zone or "UTC")).date())
    is_same |= Q(link=result.link) if result.link else Q()
    if not places or PastGame.objects.filter(table=table).exists():
        return
    alike = PastGame.objects.filter(is_same, table=None, scores__member=min(places)[0])
    for game in alike.order_by("pk").prefetch_related("scores"):
        if {(each.member_id, each.place) for each in game.scores.all()} == places:
            save(game, table=table)
            return


def move_results(old: Member, new: Member) -> None:
    """Move everything that points at the member `old` to `new`, except its entries.

    A game between the two is now a game against oneself. It is deleted if it was imported, and
    otherwise becomes unrated.
    """
    PastGame.objects.filter(scores__member=old).filter(scores__member=new).delete()
    shared = Table.objects.filter(chairs__member=old).filter(chairs__member=new)
    Result.objects.filter(table__in=shared).update(rated=False)
    old.chairs.exclude(table__in=list(shared)).update(member=new)
    old.report_lines.exclude(report__lines__member=new).update(member=new)
    repoint(old, new, besides=PASSED_APART)
    if new.first_rating == FIRST_RATING and not new.first_rating_at:
        save(new, first_rating=old.first_rating, first_rating_at=old.first_rating_at)

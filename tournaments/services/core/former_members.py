"""Lines of a roster that stand for results: former members, and two lines of one person."""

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

# A member has at most one of these in a season, at a table or in a report.
PASSED_APART = {Entry, Chair, ReportLine}


def add_former(league: League, names: Sequence[str]) -> list[Member]:
    now = timezone.now()
    return Member.objects.bulk_create(
        Member(league=league, guest_name=one_line(name), is_from_past=True, left_at=now)
        for name in names
    )


def drop_unused(league: League) -> None:
    """Former members of whom nothing is left."""
    scored, crowned = (m.objects.filter(member=OuterRef("pk")) for m in (PastScore, PastChampion))
    league.members.filter(~Exists(scored), ~Exists(crowned), is_from_past=True).delete()


def have_met(one: Member, other: Member) -> bool:
    return one.past_scores.filter(game__scores__member=other).exists()


def replace_imported(result: Result) -> None:
    """If the game of a result that was entered has been imported, let only the result count."""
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


def pass_results(line: Member, to: Member) -> None:
    """Move all that points at a line, except its entries.

    Games between the two were against oneself, and count for no rating.
    """
    PastGame.objects.filter(scores__member=line).filter(scores__member=to).delete()
    shared = Table.objects.filter(chairs__member=line).filter(chairs__member=to)
    Result.objects.filter(table__in=shared).update(rated=False)
    line.chairs.exclude(table__in=list(shared)).update(member=to)
    line.report_lines.exclude(report__lines__member=to).update(member=to)
    repoint(line, to, besides=PASSED_APART)
    if to.first_rating == FIRST_RATING and not to.first_rating_at:
        save(to, first_rating=line.first_rating, first_rating_at=line.first_rating_at)

"""The latest results of entries, and their current opponents."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber

from tournaments.models import Chair, Entry, Tournament
from tournaments.selectors import tables

LATEST = 5


def latest_results(tournament: Tournament, entries: Collection[int]) -> dict[int, list[str]]:
    """Return `won`, `drawn` or `lost` for each entry's last five games, oldest first.

    Where points start afresh in each phase, only the games of the entry's last phase count.
    """
    counted = tables.counted_scores()
    others = counted.filter(result=OuterRef("result")).exclude(pk=OuterRef("pk"))
    scores = counted.filter(chair__entry__in=entries, result__stands_at__is_play_off=False)
    if tournament.phases and not tournament.carry_over:
        same = Chair.objects.filter(
            entry__in=entries, table__round__phase=F("entry__standing__phase")
        )
        scores = scores.filter(chair__in=same)
    newest_first = [F("result__ended_at").desc(), F("result").desc()]
    rows = scores.annotate(
        ago=Window(RowNumber(), partition_by="chair__entry", order_by=newest_first),
        is_beaten=Exists(others.filter(place__lt=OuterRef("place"))),
        is_shared=Exists(others.filter(place=OuterRef("place"), forfeit=False)),
    ).filter(ago__lte=LATEST)
    found = defaultdict(list)
    for entry, is_beaten, forfeit, is_shared in rows.order_by("-ago").values_list(
        "chair__entry", "is_beaten", "forfeit", "is_shared"
    ):
        found[entry].append("lost" if is_beaten or forfeit else "drawn" if is_shared else "won")
    return found


def opponents_now(tournament: Tournament, entries: Collection[int]) -> dict[int, list[Entry]]:
    theirs = tables.undecided(tournament).filter(chairs__entry__in=entries)
    chairs = Chair.objects.filter(table__in=theirs).select_related("entry__member__user")
    seated: dict[int, list[Entry]] = defaultdict(list)
    for chair in chairs.order_by("table", "index"):
        seated[chair.table_id].append(chair.entry)
    found: dict[int, dict[Entry, None]] = defaultdict(dict)
    for company in seated.values():
        for entry in company:
            found[entry.pk] |= dict.fromkeys(other for other in company if other != entry)
    return {entry: list(others) for entry, others in found.items()}

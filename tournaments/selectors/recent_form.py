"""The latest results of entries, and their current opponents."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber

from tournaments.models import Chair, Entry, Score, Tournament
from tournaments.selectors import tables

LATEST = 5


def latest_results(entries: Collection[int]) -> dict[int, list[str]]:
    """Return `won`, `drawn` or `lost` for each entry's last five games, oldest first."""
    winners = Score.objects.filter(result=OuterRef("result"), place=1, forfeit=False)
    scores = Score.objects.filter(chair__entry__in=entries, result__stands_at__is_play_off=False)
    newest_first = [F("result__ended_at").desc(), F("result").desc()]
    rows = scores.annotate(
        ago=Window(RowNumber(), partition_by="chair__entry", order_by=newest_first),
        is_shared=Exists(winners.exclude(pk=OuterRef("pk"))),
    ).filter(ago__lte=LATEST)
    found = defaultdict(list)
    for entry, place, forfeit, is_shared in rows.order_by("-ago").values_list(
        "chair__entry", "place", "forfeit", "is_shared"
    ):
        found[entry].append("lost" if place > 1 or forfeit else "drawn" if is_shared else "won")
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

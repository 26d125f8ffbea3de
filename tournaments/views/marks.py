"""What the standings say that each place leads to: the labels, and the cut line."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tournaments import wording
from tournaments.formats.values import Advancement
from tournaments.models import Tournament
from tournaments.selectors import phases, rankings, rounds, tables
from tournaments.selectors.seasons import StoredSeason


class Marks(NamedTuple):
    tags: Mapping[int, str]  # By entry id.
    below_cut: Collection[int] = ()  # The cut line is drawn just above these entries.


def of(tournament: Tournament, season: StoredSeason, is_decided: bool) -> Marks:
    """Label each entry with its knockout round, or with what its place leads to if not tied."""
    if season.knockout_rounds:
        divided = (each for each in season.entrants if each.division)
        tags = {each.id: tournament.system.division_name(each.division or 0) for each in divided}
        return Marks(tags | {e: each.title for each in season.knockout_rounds for e in each.seeds})
    # Outdated standings could mark the loser of a play-off that has just ended.
    if tournament.standings_stale or not (advancements := rankings.advancements(tournament)):
        return Marks({})
    if phases.lacks_results(latest := rounds.latest(tournament)):
        return Marks({})
    unranked = set() if is_decided else _without_results(tournament)
    advancements = {entry: to for entry, to in advancements.items() if entry not in unranked}
    is_under_way = tables.undecided(tournament).exists()
    if is_under_way and phases.winners_advance(tournament, latest):
        winners = tournament.standings.exclude(won=0, drawn=0).values_list("entry", flat=True)
        through = {entry: advancements[entry] for entry in winners if entry in advancements}
        return Marks(_tags(tournament, through, is_settled=True))
    is_settled = is_decided or (not is_under_way and tournament.system.is_cut_next(season))
    return Marks(
        _tags(tournament, advancements, is_settled=is_settled),
        _below_the_cut(tournament, advancements),
    )


def _tags(
    tournament: Tournament, advancements: Mapping[int, Advancement], *, is_settled: bool
) -> dict[int, str]:
    tied = {entry for tie in rankings.ties(tournament) if tie.stake for entry in tie.players}
    labels = wording.ADVANCEMENTS if is_settled else wording.ADVANCEMENTS_SO_FAR
    return {entry: str(labels[to]) for entry, to in advancements.items() if entry not in tied}


def _below_the_cut(tournament: Tournament, advancements: Mapping[int, Advancement]) -> set[int]:
    """Return the first entry below the cut line. With groups, that of each group."""
    through = {entry for entry, to in advancements.items() if to is Advancement.THROUGH}
    if not through:
        return set()
    divisions = defaultdict(list)
    for entry, division in tournament.standings.values_list("entry", "entry__division"):
        divisions[division].append(entry)
    return set(filter(None, (first_below(order, through) for order in divisions.values())))


def first_below(order: Sequence[int], through: Collection[int]) -> int | None:
    """Return the entry that follows the last one to advance, if there is one."""
    line = max((at for at, entry in enumerate(order, 1) if entry in through), default=0)
    return order[line] if 0 < line < len(order) else None


def _without_results(tournament: Tournament) -> set[int]:
    """Return the ids of the entries in whose division nobody has a result yet."""
    found = list(tournament.standings.values_list("entry", "entry__division", "won", "drawn"))
    begun = {division for _entry, division, won, drawn in found if won or drawn}
    return {entry for entry, division, _won, _drawn in found if division not in begun}

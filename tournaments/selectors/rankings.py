"""A season's ranking, its ties, and who is promoted, relegated or qualified."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournaments import scoring
from tournaments.formats.values import Advancement, Ranking, Stake, Tie
from tournaments.models import Entry, Standing, Table, Tournament
from tournaments.selectors import leagues
from tournaments.selectors.seasons import StoredSeason


def ranking(tournament: Tournament) -> Ranking:
    """Compute the ranking from the stored results, without using the stored standings."""
    if not tournament.has_started:
        return Ranking([], {})
    system, season = tournament.system, StoredSeason(tournament)
    found = system.rank(season)
    if not season.disqualified:
        return found
    return found._replace(order=_demote(season, found.order, system.shows_divisions(season)))


def phase_ranking(tournament: Tournament, number: int) -> Ranking | None:
    """Compute the ranking within a phase. Returns None unless that phase has opened."""
    season = StoredSeason(tournament)
    found = tournament.system.phase_table(season, number)
    return found and found._replace(order=_demote(season, found.order, False))


def as_standings(
    tournament: Tournament, found: Ranking, *, phase: int | None = None
) -> list[Standing]:
    """Return an unsaved row for each player of the season's ranking, or of that of `phase`."""
    shown = division_ranks(tournament, found.order)
    reached = {} if phase else tournament.system.phases_reached(StoredSeason(tournament))
    return [
        Standing(
            tournament_id=tournament.pk,
            entry_id=row.player,
            position=position,
            rank=row.rank,
            division_rank=shown[row.player],
            phase=reached.get(row.player, phase),
            decided_by=row.decided_by,
            points=float((tally := found.tallies[row.player]).points),
            won=tally.won,
            drawn=tally.drawn,
            lost=tally.lost,
        )
        for position, row in enumerate(found.order, 1)
    ]


def _demote(
    season: StoredSeason, ranked: Sequence[scoring.Ranked], is_divided: bool
) -> list[scoring.Ranked]:
    divisions = {each.id: each.division or 0 for each in season.entrants} if is_divided else {}
    return scoring.demote(ranked, season.disqualified, divisions)


def order(tournament: Tournament) -> list[scoring.Ranked]:
    """Return the stored standings, or compute the ranking if they are stale."""
    if tournament.standings_stale:
        return ranking(tournament).order
    rows = tournament.standings.values_list("rank", "entry", "decided_by")
    return list(map(scoring.Ranked._make, rows))


def division_ranks(tournament: Tournament, ranked: Sequence[scoring.Ranked]) -> dict[int, int]:
    """Return the rank to show, by entry id. While divisions are shown, it starts at 1 in each."""
    season = StoredSeason(tournament)
    if not tournament.system.shows_divisions(season):
        return {row.player: row.rank for row in ranked}
    return _within_divisions(season, ranked)


class GroupRow(NamedTuple):
    group: str
    rank: int
    entry: Entry
    tally: scoring.Tally

    @property
    def points(self) -> float:
        return float(self.tally.points)


def group_tables(tournament: Tournament) -> list[GroupRow]:
    """Return the standings within the groups, once the main standings show the knockout."""
    system, season = tournament.system, StoredSeason(tournament)
    if (found := system.group_tables(season)) is None:
        return []
    entries = leagues.entries().filter(tournament=tournament).in_bulk()
    return [
        GroupRow(
            system.division_name(entries[pk].division or 1), rank, entries[pk], found.tallies[pk]
        )
        for pk, rank in _within_divisions(season, _demote(season, found.order, True)).items()
    ]


def _within_divisions(season: StoredSeason, ranked: Sequence[scoring.Ranked]) -> dict[int, int]:
    numbers = {each.id: each.division for each in season.entrants}
    tops = {numbers[row.player]: row.rank for row in reversed(ranked)}
    return {row.player: row.rank - tops[numbers[row.player]] + 1 for row in ranked}


def through_by_seed(table: Table) -> list[Entry]:
    """Return the entries that advance from a tied knockout table only because of their seed."""
    if not (table.round and table.round.is_knockout and table.result) or table.round.match_round:
        return []
    if len({score.place for score in table.result.scores.all()}) == len(table.entries):
        return []
    season, seated = StoredSeason(table.tournament), {entry.pk: entry for entry in table.entries}
    if table.round not in season.knockout_rounds:
        return []
    matches = season.legs[season.knockout_rounds.index(table.round)].matches
    match = next(each for each in matches if set(each.players) == set(seated))
    if len(matches) == 1 or not match.is_played_out:
        return []
    seeds = defaultdict(int, {player: at for at, player in enumerate(season.legs[0].seeds)})
    through = match.outcome(seeds).through
    places = {each.player: each.place for each in match.finishes or () if not each.forfeit}
    out = {place for player, place in places.items() if player not in through}
    return [seated[player] for player in through if places[player] in out]


def advancements(tournament: Tournament) -> dict[int, Advancement]:
    """Return who is promoted, relegated or qualified according to the stored standings."""
    rows = tournament.standings.values_list("rank", "entry", "decided_by")
    return tournament.system.advancements(
        StoredSeason(tournament), list(map(scoring.Ranked._make, rows))
    )


def ties(tournament: Tournament) -> list[Tie]:
    return tournament.system.ties(StoredSeason(tournament), order(tournament))


def tie_for_a_vacancy(tournament: Tournament) -> Tie | None:
    """Return the tie among the next best, if it keeps a qualifier's place unfilled."""
    if not tournament.system.replacements(StoredSeason(tournament)).is_tied:
        return None
    if tournament.tables.filter(is_play_off=True, result=None).exists():
        return None
    return next((tie for tie in ties(tournament) if tie.stake is Stake.VACANCY), None)


class SharedRank(NamedTuple):
    rank: int
    standings: list[Standing]
    stake: Stake | None

    @property
    def matters(self) -> bool:
        return self.stake is not None


def shared_ranks(tournament: Tournament) -> list[SharedRank]:
    rows = {row.entry_id: row for row in leagues.standings(tournament)}
    return [
        SharedRank(rank, [rows[entry] for entry in level if entry in rows], stake)
        for rank, level, stake in ties(tournament)
    ]


def figures(entry: Entry) -> dict[str, float]:
    """Return the entry's value in each tie-break, except head to head, which depends on the tie."""
    tournament = entry.tournament
    tallies = tournament.system.tallies_with(StoredSeason(tournament), entry.pk)
    chosen = (scoring.BY_NAME[name] for name in tournament.tie_breaks if name != "head_to_head")
    return {each.name: float(each.merits([entry.pk], tallies)[0]) for each in chosen}

"""Loading the matches of several games that two players play against each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments import scoring
from tournaments.models import Entry, Round, Table, Tournament
from tournaments.selectors import tables as stored_tables


class StoredMatch(NamedTuple):
    round: Round  # That of its first game.
    players: tuple[int, ...]  # In the seat order of its first game.
    tables: dict[int, Table]  # By the number of the game, in order.

    def series(self, finishes: Mapping[int, scoring.Finishes], length: int) -> scoring.Series:
        """Score the match, given the results by table id."""
        games = [finishes.get(t.pk, []) if t.result_id else None for t in self.tables.values()]
        return scoring.Series(self.players, games, length)

    def after_the_decision(self, series: scoring.Series) -> list[Table]:
        """Return the tables of the games that follow the deciding one."""
        return list(self.tables.values())[series.decided_in :] if series.decided_in else []


def seated_in(players: tuple[int, ...], game: int) -> tuple[int, ...]:
    """Return the seat order in this game of a match. The players take turns to move first."""
    return players if game % 2 else players[::-1]


def of_rounds(
    tournament: Tournament, first_games: Sequence[Round], *, entry: Entry | None = None
) -> list[StoredMatch]:
    """Return the matches whose first games are in these rounds, or only those of `entry`."""
    leading = {each.match_round: each for each in first_games}
    rounds = tournament.rounds.filter(match_round__in=list(leading)).in_bulk()
    tables = Table.objects.filter(round__in=list(rounds)).prefetch_related("chairs")
    if entry:
        tables = tables.filter(chairs__entry=entry)
    found: dict[object, StoredMatch] = {}
    for table in tables.order_by("round__number", "pk"):
        round_ = rounds[table.round_id]
        players = tuple(chair.entry_id for chair in table.chairs.all())
        new = StoredMatch(leading[round_.match_round], seated_in(players, round_.match_game), {})
        match = found.setdefault((round_.match_round, frozenset(players)), new)
        match.tables[round_.match_game] = table
    return list(found.values())


def is_needless(table: Table) -> bool:
    """Return whether the table is in a knockout match that an earlier game has decided."""
    tournament, round_ = table.tournament, table.round
    if not (round_ and round_.is_knockout and round_.match_game > 1):
        return False
    finishes = stored_tables.finishes_as_played(
        tournament.tables.filter(round__match_round=round_.match_round)
    )
    return any(
        table in match.after_the_decision(match.series(finishes, tournament.match_games))
        for match in of_rounds(tournament, [round_])
    )


def of_table(table: Table) -> StoredMatch | None:
    """Return the match of which this table is one game, or None."""
    if table.round is None or table.round.match_round is None:
        return None
    first_games = table.tournament.rounds.filter(match_round=table.round.match_round, match_game=1)
    found = of_rounds(table.tournament, list(first_games), entry=table.entries[0])
    return next((match for match in found if table in match.tables.values()), None)


def games_left(tournament: Tournament) -> Counter[int]:
    """Return how many more games each match under way can need, by the ids of its tables."""
    left = Counter[int]()
    if tournament.match_games == 1:
        return left
    under_way = tournament.tables.filter(result=None, round__opened_at__isnull=False)
    first_games = tournament.rounds.filter(
        match_game=1, match_round__in=under_way.values("round__match_round")
    )
    for match in of_rounds(tournament, list(first_games)):
        begun = [table.pk for table in match.tables.values() if not table.is_held]
        left.update(dict.fromkeys(begun, max(tournament.match_games - len(begun), 0)))
    return left

"""Standings and tables as one viewer's page shows them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from games.accounts.models import User
from tournaments import wording
from tournaments.ladder import Obstacle
from tournaments.models import Entry, Standing, Table, Tournament
from tournaments.selectors import ladders, leagues, tables

SELF_EVIDENT = {Obstacle.OWN_ENTRY, Obstacle.NOT_ABOVE}


class Row(NamedTuple):
    standing: Standing
    challengeable: bool = False
    why_not: str = ""
    away: bool = False


class TableRow(NamedTuple):
    table: Table
    watchable: bool


def rows(tournament: Tournament, standings: Iterable[Standing], mine: Entry | None) -> list[Row]:
    if not (tournament.is_ladder and tournament.is_running):
        return [Row(standing) for standing in standings]
    situation = ladders.situation(
        tournament, dict(tournament.standings.values_list("entry", "rank"))
    )

    def row(standing: Standing) -> Row:
        plain = Row(standing, away=standing.entry_id in situation.away)
        if not (mine and mine.is_active) or tournament.ladder.self_pairing:
            return plain
        obstacle = situation.obstacle(mine.pk, standing.entry_id)
        if obstacle is None or obstacle in SELF_EVIDENT:
            return plain._replace(challengeable=obstacle is None)
        return plain._replace(
            why_not=wording.why_not(obstacle, situation, mine.pk, standing.entry_id)
        )

    return [row(standing) for standing in standings]


def table_rows(shown: Iterable[Table], tournament: Tournament, user: User | None) -> list[TableRow]:
    """Only games that would open for the viewer are linked."""
    sees_all = tournament.is_public or bool(user and user.is_staff)
    sees_all = sees_all or leagues.organizes(user, tournament.league)
    return [
        TableRow(table, sees_all or any(chair.member.user == user for chair in table.chairs.all()))
        for table in shown
    ]


def cross(
    tournament: Tournament, standings: list[Standing]
) -> list[tuple[Standing, list[str | None]]]:
    """For each pair, a 1, ½ or 0 for each game in which the row came above, level or below."""
    met: dict[tuple[int, int], str] = defaultdict(str)
    for game in tables.finishes_by_entry(tournament.tables.all()).values():
        for one, other in permutations(game, 2):
            met[one.player, other.player] += "0½1"[
                (one.place <= other.place) + (one.place < other.place)
            ]
    return [
        (
            row,
            [
                None if row == column else " ".join(met[row.entry_id, column.entry_id])
                for column in standings
            ],
        )
        for row in standings
    ]

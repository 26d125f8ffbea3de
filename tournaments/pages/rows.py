"""Standings and tables as one viewer's page shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from games.accounts.models import User
from tournaments import wording
from tournaments.ladder import Obstacle, Situation
from tournaments.models import Entry, Standing, Table, Tournament
from tournaments.selectors import ladders, leagues

SELF_EVIDENT = {Obstacle.OWN_ENTRY, Obstacle.NOT_ABOVE}


class Rung(NamedTuple):
    standing: Standing
    challengeable: bool = False
    why_not: str = ""


class TableRow(NamedTuple):
    table: Table
    watchable: bool


def rungs(tournament: Tournament, mine: Entry | None) -> list[Rung]:
    standings = list(leagues.standings(tournament))
    if not (mine and mine.is_active):
        return [Rung(standing) for standing in standings]
    situation = ladders.situation(tournament, {row.entry_id: row.rank for row in standings})
    return [_rung(standing, situation, mine.pk) for standing in standings]


def table_rows(
    tables: Iterable[Table], tournament: Tournament, user: User | None, *, organizing: bool
) -> list[TableRow]:
    """Only games that would open for the viewer are linked."""
    sees_all = tournament.is_public or organizing or bool(user and user.is_staff)
    return [
        TableRow(table, sees_all or any(entry.player == user for entry in table.entries))
        for table in tables
    ]


def _rung(standing: Standing, situation: Situation, challenger: int) -> Rung:
    obstacle = situation.obstacle(challenger, standing.entry_id)
    if obstacle is None or obstacle in SELF_EVIDENT:
        return Rung(standing, challengeable=obstacle is None)
    return Rung(
        standing, why_not=wording.why_not(obstacle, situation, challenger, standing.entry_id)
    )

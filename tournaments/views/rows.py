"""Preparing standings and tables for templates, as one viewer may see them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game
from games.presenting import due
from splendor_site.accounts.models import User
from tournaments import wording
from tournaments.ladder import Obstacle
from tournaments.models import Chair, Entry, LadderStep, Standing, Table, Tournament
from tournaments.selectors import ladders, leagues, rankings, recent_form, tables
from tournaments.selectors.rung_changes import CORRECTION, Change, Shift
from tournaments.selectors.seasons import StoredSeason
from tournaments.stages import Stage

SELF_EVIDENT = {Obstacle.OWN_ENTRY, Obstacle.NOT_ABOVE}
NAMED_SHIFTS = 25


class Row(NamedTuple):
    standing: Standing
    rank: int
    division: str = ""
    advancement: str = ""
    has_medal: bool = True
    is_disqualified: bool = False
    challengeable: bool = False
    why_not: str = ""
    is_away: bool = False
    form: Sequence[str] = ()
    opponents: Sequence[Entry] = ()


class ChangeRow(NamedTuple):
    change: Change
    cause: str
    moved: list[tuple[str, Shift]]
    others: int


class Turn(NamedTuple):
    """Who is on turn in a table's game."""

    chair: Chair
    since: datetime | None
    why_waiting: str  # "" while the clock runs.


class TableRow(NamedTuple):
    table: Table
    watchable: bool
    turn: Turn | None


def rows(tournament: Tournament, standings: Iterable[Standing], mine: Entry | None) -> list[Row]:
    found = _ranked(tournament, standings, mine)
    entries = [row.standing.entry_id for row in found]
    results, playing = (
        recent_form.latest_results(entries),
        recent_form.opponents_now(tournament, entries),
    )
    return [
        row._replace(form=results.get(entry, ()), opponents=playing.get(entry, ()))
        for row, entry in zip(found, entries, strict=True)
    ]


def _ranked(tournament: Tournament, standings: Iterable[Standing], mine: Entry | None) -> list[Row]:
    system = tournament.system
    if not system.has_rounds and tournament.is_running:
        return _rungs(tournament, standings, mine)
    season = StoredSeason(tournament)
    is_decided = tournament.stage != Stage.PLAYING and not tables.undecided(tournament).exists()
    tags, is_divided = _tags(tournament, season, is_decided), system.shows_divisions(season)

    def row(standing: Standing) -> Row:
        number = is_divided and standing.entry.division
        division = system.division_name(number) if number else ""
        has_medal = not system.has_rounds or (standing.points > 0 and standing.played > 0)
        if season.knockout_rounds:
            has_medal = is_decided and standing.played > 0
        tag = tags.get(standing.entry_id, "")
        if standing.entry_id in season.disqualified:
            return Row(standing, standing.division_rank, division, "", False, is_disqualified=True)
        return Row(standing, standing.division_rank, division, tag, has_medal)

    return [row(standing) for standing in standings]


def _tags(tournament: Tournament, season: StoredSeason, is_decided: bool) -> dict[int, str]:
    """Return a label for each entry: its knockout round, or what its place leads to if not tied."""
    if season.knockout_rounds:
        divided = (each for each in season.entrants if each.division)
        tags = {each.id: tournament.system.division_name(each.division or 0) for each in divided}
        return tags | {entry: str(each) for each in season.knockout_rounds for entry in each.seeds}
    # Outdated standings could mark the loser of a play-off that has just ended.
    if tournament.standings_stale or not (advancements := rankings.advancements(tournament)):
        return {}
    tied = {entry for tie in rankings.ties(tournament) if tie.stake for entry in tie.players}
    labels = wording.ADVANCEMENTS if is_decided else wording.ADVANCEMENTS_SO_FAR
    unranked = set() if is_decided else _without_results(tournament)
    return {
        entry: str(labels[advancement])
        for entry, advancement in advancements.items()
        if entry not in tied and entry not in unranked
    }


def _without_results(tournament: Tournament) -> set[int]:
    """Return the ids of the entries in whose division nobody has a result yet."""
    found = list(tournament.standings.values_list("entry", "entry__division", "won", "drawn"))
    begun = {division for _entry, division, won, drawn in found if won or drawn}
    return {entry for entry, division, _won, _drawn in found if division not in begun}


def _rungs(tournament: Tournament, standings: Iterable[Standing], mine: Entry | None) -> list[Row]:
    situation = ladders.situation(
        tournament, dict(tournament.standings.values_list("entry", "rank"))
    )
    challenger = mine if mine and mine.is_active and tournament.system.takes_challenges else None

    def row(standing: Standing) -> Row:
        plain = Row(standing, standing.rank, is_away=standing.entry_id in situation.resting)
        if challenger is None:
            return plain
        obstacle = situation.obstacle(challenger.pk, standing.entry_id)
        if obstacle is None or obstacle in SELF_EVIDENT:
            return plain._replace(challengeable=obstacle is None)
        return plain._replace(
            why_not=wording.why_not(obstacle, situation, challenger.pk, standing.entry_id)
        )

    return [row(standing) for standing in standings]


def change_row(change: Change, names: Mapping[int, str]) -> ChangeRow:
    game = wording.who_beat_whom(change.finishes, names)
    causes: dict[str, str] = {
        LadderStep.Kind.JOIN: _("%s joined"),
        LadderStep.Kind.WITHDRAW: _("%s left the ladder"),
        LadderStep.Kind.RETURN: _("%s came back"),
        LadderStep.Kind.MOVE: _("An organizer moved %s"),
    }
    cause = _("Organizer's decision: %s") % game if change.cause == CORRECTION else game
    if change.entry:
        cause = causes[change.cause] % names[change.entry]
    moved = [(names[shift.entry], shift) for shift in change.moved[:NAMED_SHIFTS]]
    return ChangeRow(change, cause, moved, len(change.moved) - len(moved))


def table_rows(shown: Iterable[Table], tournament: Tournament, user: User | None) -> list[TableRow]:
    """Return a row for each table. Its game is linked only if the viewer may open it."""
    sees_all = tournament.is_public or bool(user and user.is_staff)
    sees_all = sees_all or leagues.organizes(user, tournament.league)
    shown = list(shown)
    turns = _turns([table for table in shown if table.game_id and not table.result])
    return [
        TableRow(
            table,
            sees_all or any(chair.member.user == user for chair in table.chairs.all()),
            turns.get(table),
        )
        for table in shown
    ]


def _turns(shown: Sequence[Table]) -> dict[Table, Turn]:
    games = Game.objects.only("to_move", "clock_started_at", "clock_waits")
    running = games.exclude(to_move=None).in_bulk([table.game_id for table in shown])
    found = {}
    for table in shown:
        if game := running.get(table.game_id):
            chair = table.chairs.all()[game.to_move or 0]
            found[table] = Turn(chair, game.clock_started_at, due.why_waiting(game.clock_waits))
    return found


def cross(
    tournament: Tournament, standings: list[Standing]
) -> list[tuple[Standing, list[str | None]]]:
    """Return the cross table: 1, ½ or 0 for each game that a row won, drew or lost to a column."""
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

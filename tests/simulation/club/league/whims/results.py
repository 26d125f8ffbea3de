"""What an organizer does about results."""

from tests.simulation.club.league import games
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import (
    RUNNING,
    STARTED,
    UNSIGNED,
    in_rounds,
    one_of,
    rather,
    whim,
)


def _ruling(club, season, what, route, table):
    if table is None:
        return None
    route, body = f"tables/{table['id']}/{route}", {"reason": "After a look"}
    return Deed(what, club.organizer, route, body, lambda _: season.ruled_on.add(table["id"]))


def _has_result(table):
    return table["result"]


@whim(2, UNSIGNED)
def enter_any_result(club, season):
    """Also of a round to come."""
    table = rather(club, season.tables, lambda table: not table["result"])
    return table and games.scores_for(club, season, table)


@whim(5, STARTED)
def correct(club, season):
    table = rather(club, season.tables, _has_result)
    what = "corrects after the sign-off" if season.stage == "signed_off" else "corrects"
    return table and games.scores_for(club, season, table, what)


def _before_the_latest_cut(season):
    """The numbers of the rounds of the phase, the matches or the one round that led to it."""
    if season.phases:
        return {each["number"] for each in season.phases.get(max(season.phases) - 1, ())}
    latest = max((leg["number"] for leg in season.legs), default=0)
    return range(latest - season.shown["match_games"], latest)


@whim(12, STARTED, lambda season: season.has_passed_a_cut)
def correct_who_went_on(club, season):
    numbers = _before_the_latest_cut(season)
    table = rather(club, season.tables, lambda table: table["round"] in numbers)
    return table and games.scores_for(club, season, table, "corrects who went on")


@whim(3, STARTED)
def void(club, season):
    return _ruling(club, season, "voids", "void", one_of(club, season.tables))


@whim(3, RUNNING, lambda season: len(season.opened) < len(season.rounds))
def void_a_table_to_come(club, season):
    table = one_of(
        club, [t for t in season.tables if not t["result"] and t not in season.undecided]
    )
    return _ruling(club, season, "voids a table to come", "void", table)


@whim(3, UNSIGNED)
def replay(club, season):
    return _ruling(club, season, "has a game replayed", "replay", one_of(club, season.tables))


@whim(3, STARTED)
def uphold(club, season):
    table = rather(club, season.tables, lambda table: table["disputed"])
    return _ruling(club, season, "upholds", "uphold", table)


@whim(4, UNSIGNED, lambda season: season.has_passed_a_cut)
def reseat(club, season):
    warned = [table for table in season.tables if table["warning"]]
    if not (table := one_of(club, warned) or (club.chance(0.1) and one_of(club, season.tables))):
        return None
    body = {"replay": (again := club.chance(0.6))}
    what = "has a round played again" if again else "lets a round stand"
    return Deed(what, club.organizer, f"tables/{table['id']}/reseat", body)


@whim(3, UNSIGNED, lambda season: in_rounds(season) and not season.undecided)
def settle_any_tie(club, season):
    ranks = [row["rank"] for row in season.standings]
    if not (rank := rather(club, ranks, lambda rank: ranks.count(rank) > 1)):
        return None
    what, route = club.dice.choice([("sets a play-off", "play-offs"), ("draws a lot", "lots")])
    return Deed(what, club.organizer, season.route(route), {"rank": rank})

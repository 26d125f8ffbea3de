"""What people do who heed only what a season says that it waits for."""

from tests.simulation.club.league import games
from tests.simulation.club.league.checks.judging import Broken
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.season import when
from tests.simulation.club.league.whims import ladders, results
from tests.simulation.club.times import MINUTE


def do_the_next(club, season, *, eagerly):
    """Unless `eagerly`, some games are left under way for the whims to meet."""
    said = season.shown["waits_for"]
    duty = next((duty for words, duty in DUTIES.items() if words in said), None)
    if duty is None:
        raise Broken("it_names_whom_it_waits_for", f"{season.name} at rest says: {said}")
    if eagerly and season.is_ladder and season.stage == "playing" and duty is not _resume:
        _close(club, season)
    else:
        duty(club, season, eagerly)


def _must(club, season, deed):
    said = season.shown["waits_for"]
    if club.send(deed) is None:
        raise Broken("the_step_that_it_asks_for_works", f"{season.name}: {said}")


def _press(what, route):
    return lambda club, season, _: _must(
        club, season, Deed(what, club.organizer, season.route(route))
    )


def _start(club, season, eagerly):
    if 1 < len(season.playing) < season.shown["min_players"]:
        lower = Deed("lowers the minimum", club.organizer, season.route(), {"min_players": 2})
        _must(club, season, lower._replace(method="patch"))
    elif season.is_ladder or len(season.playing) > 1:
        _press("starts it", "start")(club, season, eagerly)
    else:
        gone = lambda _: club.seasons.remove(season)  # noqa: E731
        _must(club, season, Deed("deletes it", club.organizer, season.route(), {}, gone, "delete"))


def _await_the_start(club, season, eagerly):
    club.wait(when(season.shown["starts_at"]) - club.now + MINUTE)


def _resume(club, season, eagerly):
    _must(club, season, Deed("resumes the league", club.organizer, f"leagues/{club.league}/resume"))


def _some_tables(club, season, eagerly):
    if not (tables := season.undecided):
        raise Broken("it_names_whom_it_waits_for", f"{season.name} has no table to wait for.")
    return tables if eagerly or club.chance(0.5) else club.dice.sample(tables, -(-len(tables) // 2))


def _play(club, season, eagerly):
    for table in _some_tables(club, season, eagerly):
        if table["game"]:  # Or else it waits for an earlier game of its match.
            games.decide(club, season, table)


def _enter_results(club, season, eagerly):
    has_cut = season.has_passed_a_cut
    for table in _some_tables(club, season, eagerly):
        if not (has_cut and table not in season.tables):  # The last result may reseat it.
            _must(club, season, games.scores_for(club, season, table))


def _climb(club, season, eagerly):
    for _ in range(3):
        deed = ladders.challenge(club, season) or ladders.face_to_face(club, season)
        table = deed and club.send(deed)
        if table and not table["result"] and club.chance(0.7):
            games.decide(club, season, table)


def _close(club, season):
    """A ladder has no end but its date or its organizer."""
    if closes_at := season.shown["closes_at"]:
        club.wait(when(closes_at) - club.now + MINUTE)
    else:
        _must(club, season, Deed("closes it", club.organizer, season.route("close")))


def _settle_the_tie(club, season, eagerly):
    ties = club.site.read(club.organizer, season.route("ties"))
    ranks = [tie["rank"] for tie in ties if tie["matters"]]
    body = {"rank": ranks[-1 if "qualified has left" in season.shown["waits_for"] else 0]}
    play_off = Deed("sets a play-off", club.organizer, season.route("play-offs"), body)
    if club.chance(0.5) or not club.send(play_off):
        _must(club, season, Deed("draws a lot", club.organizer, season.route("lots"), body))


def _rule(club, season, eagerly):
    for table in [table for table in season.tables if table["disputed"]]:
        route = f"tables/{table['id']}/uphold"
        _must(club, season, Deed("upholds", club.organizer, route, {"reason": "It stands"}))


def _choose(club, season, eagerly):
    _must(club, season, results.reseat(club, season))


DUTIES = {
    "an organizer to start the season": _start,
    "starts automatically by": _await_the_start,
    "an organizer to restart the league's clocks": _resume,
    " to move.": _play,
    "an organizer to enter the result": _enter_results,
    "an organizer to decide": _enter_results,
    "a player to challenge another": _climb,
    "enough players to be free": _climb,
    "an organizer to publish the next": _press("publishes a round", "rounds"),
    "an organizer to tick who is here": _press("publishes a round", "rounds"),
    "an organizer to start a play-off or draw lots": _settle_the_tie,
    "an organizer to draw lots": _settle_the_tie,
    "an organizer to rule on a disputed result": _rule,
    "an organizer to replay or keep": _choose,
    "an organizer to confirm the final": _press("signs off", "sign-off"),
}

"""Matches of several games, as their players see them."""

from tests.simulation.club.league import matches
from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.league.season import when


def _matches(season):
    for round_ in season.opened if season.has_matches else ():
        for games in matches.of_round(season, round_) if round_["match_game"] == 1 else ():
            yield round_, games


def _was_cut_short(season, round_):
    ends = (when(line["at"]) for line in season.logged("round.ended"))
    return season.logged("tournament.closed") or any(at > when(round_["opened_at"]) for at in ends)


@check("always")
def the_players_of_a_match_take_turns_to_move_first(club, season):
    for _round, games in _matches(season):
        firsts = {game["entries"][game["match_game"] % 2] for game in games}
        if len(firsts) > 1 or any(len(game["entries"]) != 2 for game in games):
            yield f"a match has the games {games}"


@check("always")
def a_match_has_no_needless_game_and_lacks_none(club, season):
    playing, length = {entry["id"] for entry in season.playing}, season.shown["match_games"]
    for round_, games in _matches(season):
        club.ledger.counts["checked: a match"] += 1
        can_go_on = playing.issuperset(games[0]["entries"]) and not _was_cut_short(season, round_)
        if not round_["is_knockout"]:
            has_stayed = not any(
                e in games[0]["entries"] for _, e, in_ in season.comings if not in_
            )
            if can_go_on and has_stayed and len(games) != length:
                yield f"a match has {len(games)} games, and not {length}: {games}"
        elif round_ == season.legs[-1] and not season.shown["closed_at"]:
            _won, deciding = matches.score(season, games)
            if deciding and not all(game["result"] for game in games[len(deciding) :]):
                yield f"a match is decided, but goes on: {games}"
            if can_go_on and not deciding and all(game["result"] for game in games):
                yield f"a match is undecided, and has no further game: {games}"


@check("always")
def the_next_game_of_a_match_starts_at_once(club, season):
    for _round, games in [] if season.shown["in_person"] else _matches(season):
        undecided = [game for game in games if not game["result"]]
        due = [game for game in undecided if game["match_game"] == 2] * season.shown["two_at_once"]
        if not all(game["game"] for game in [*undecided[:1], *due]):
            yield f"a match waits for a game that has not started: {games}"

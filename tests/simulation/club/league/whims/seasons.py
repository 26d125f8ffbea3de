"""What an organizer does about whole seasons and the league, and what time does."""

from tests.simulation.club.league import founding
from tests.simulation.club.league.checks import pages
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.setups import SIZES, some_settings
from tests.simulation.club.league.whims.choosing import (
    ALWAYS,
    ENTERING,
    OPEN,
    RUNNING,
    SIGNED_OFF,
    UNSIGNED,
    whim,
)
from tests.simulation.club.times import DAY, HOUR, some_time
from tournaments.formats import FORMATS

MOST_SEASONS = 2
FIXED = {"format", "table_size", "all_at_once", "advance", "division_size", "points", "bye_points"}
FIXED |= {"rank_by_wins", "carry_over", "min_players", "match_games", "two_at_once"}


def _change(club, season, what, body):
    return Deed(what, club.organizer, season.route(), body, method="patch")


@whim(3, OPEN)
def change_a_setting(club, season):
    shown = season.shown
    drawn = some_settings(club, shown["format"], club.dice.choice(SIZES), len(season.entries))
    names = [name for name in drawn if name not in FIXED or club.chance(0.3)]
    names += [name for name in ("rounds", "cut", "promoted") if name in drawn] * 3
    name = club.dice.choice(names)
    return _change(club, season, "changes a setting", {name: drawn[name]})


@whim(3, ENTERING)
def change_the_format(club, season):
    format_, size = club.dice.choice(list(FORMATS)), club.dice.choice(SIZES)
    drawn = some_settings(club, format_, size, len(season.entries))
    names = {"format", "rounds"} if club.chance(0.5) else drawn.keys() - {"starts_at", "closes_at"}
    return _change(club, season, "changes the format", {n: drawn[n] for n in drawn if n in names})


@whim(6, ENTERING)
def change_the_place(club, season):
    if in_person := not season.shown["in_person"]:
        return _change(club, season, "moves it to a real table", {"in_person": in_person})
    if club.chance(0.3):
        return _change(club, season, "moves it online", {"in_person": False})
    club.send(_change(club, season, "moves it online", {"in_person": False}))
    founding.most_accept(club, season)
    return True


@whim(1, RUNNING)
def close(club, season):
    return Deed("closes it", club.organizer, season.route("close"))


@whim(1.5, UNSIGNED, lambda season: not season.undecided)
def sign_off(club, season):
    body = {"share_ties": (shares := club.chance(0.3))}

    def then(_):
        season.may_share_its_title |= shares

    return Deed("signs off", club.organizer, season.route("sign-off"), body, then)


@whim(0.3, ENTERING, lambda season: len(season.club.seasons) > 1)
def delete(club, season):
    def then(_):
        club.seasons.remove(season)

    return Deed("deletes it", club.organizer, season.route(), {}, then, "delete")


@whim(12, SIGNED_OFF)
def next_season(club, season):
    if club.seasons_made >= MOST_SEASONS:
        return None
    route, body = season.route("next-season"), {"name": founding.next_name(club)}
    if shown := club.send(Deed("makes the next season", club.organizer, route, body)):
        following = founding.adopt(club, shown)
        if club.chance(0.4):
            club.send(change_the_format(club, following)._replace(what="changes the next format"))
        founding.most_accept(club, following)
    return True


@whim(0.3, ALWAYS)
def another_season(club, season):
    if club.seasons_made >= MOST_SEASONS or len(club.reachable) < 2:
        return None
    invited = club.dice.sample(club.reachable, min(len(club.reachable), club.dice.randint(2, 5)))
    format_, size = club.dice.choice(list(FORMATS)), club.dice.choice(SIZES)
    club.note("runs two seasons side by side")
    founding.announce(club, format_, size, club.chance(0.3), invited)
    return True


@whim(1, ALWAYS)
def pause_the_league(club, season):
    button = "pause" if club.chance(0.7) else "resume"
    return Deed(f"{button}s the league", club.organizer, f"leagues/{club.league}/{button}")


@whim(4, ALWAYS)
def let_time_pass(club, season):
    club.wait(some_time(club.dice, 12 * HOUR, (16 if club.chance(0.3) else 4) * DAY))
    return True


@whim(5, ALWAYS)
def look_at_pages(club, season):
    pages.look_at(club, season, club.dice.sample(pages.PAGES, 2))
    return True

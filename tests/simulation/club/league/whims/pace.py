"""What an organizer does to keep games moving."""

from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import OPEN, PLAYING, rather, whim


def _is_online(season):
    return not season.shown["in_person"]


@whim(2, PLAYING, _is_online)
def remind(club, season):
    rows = club.site.read(club.organizer, season.route("pace"))
    row = rather(club, rows, lambda each: each["waiting_games"])
    body = {"note": "Your move, please"} if club.chance(0.5) else {}
    return row and Deed("reminds a player", club.organizer, f"entries/{row['entry']}/remind", body)


@whim(1, OPEN, _is_online)
def set_a_slow_play_rule(club, season):
    hours, points = club.dice.choice([None, 1, 1, 12]), club.dice.choice([0, 1, 3])
    body = {"slow_play_hours": hours, "slow_play_points": points}
    return Deed("sets a slow-play rule", club.organizer, season.route(), body, method="patch")

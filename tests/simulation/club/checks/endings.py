"""Once the faults are over, everything comes to its end."""

import logging

from tests.simulation.club import seasons
from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.inlet import Bug


@check
def every_game_ends(club, turns):
    for game in club.site.unfinished_games():
        since = max((turn.end for turn in turns if turn.game == game), default=club.founded_at)
        yield Complaint(f"Game {game} never ended", club.now, since, game=game)
    if not seasons.is_over(club):
        waits_for = club.site.read(club.organizer, club.season.route())["waits_for"]
        yield Complaint(f"The season never ended: {waits_for}", club.now, club.calm_at)


@check
def the_site_logs_no_error_of_its_own(club, turns):
    for record in club.errors:
        if not (record.exc_info and record.exc_info[0] is Bug):
            at = club.now.fromtimestamp(record.created, club.now.tzinfo)
            yield Complaint(logging.Formatter().format(record), at)

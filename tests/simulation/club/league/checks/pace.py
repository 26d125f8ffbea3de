"""The pace table agrees with the games, and nobody is reminded too often."""

from collections import defaultdict
from datetime import datetime
from itertools import pairwise

from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.times import DAY


@check("end")
def nobody_is_reminded_twice_in_a_day(club, season):
    times = defaultdict(list)
    for line in season.logged("entry.reminded"):
        times[line["about"]].append(datetime.fromisoformat(line["at"]))
    for member, own in times.items():
        if any(later - earlier < DAY for earlier, later in pairwise(own)):
            yield f"{member} was reminded at {own}"


@check("end")
def the_pace_table_is_in_order_and_blames_nobody_without_a_turn(club, season):
    rows = club.site.read(club.organizer, season.route("pace"))
    waits = [row["longest_wait_seconds"] for row in rows]
    if waits != sorted(waits, reverse=True):
        yield f"the waits are out of order: {waits}"
    if any(row["longest_wait_seconds"] and not row["waiting_games"] for row in rows):
        yield f"someone has a wait and no game: {rows}"
    if sum(row["waiting_games"] for row in rows) > len(season.undecided):
        yield f"more games wait than are undecided: {rows}"

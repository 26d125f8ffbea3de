"""What only heats offer."""

from tests.simulation.club.league import phases
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.setups import some_phases
from tests.simulation.club.league.whims import players
from tests.simulation.club.league.whims.choosing import OPEN, RUNNING, one_of, whim


@whim(20, OPEN, lambda season: season.is_heats and season.shown["in_person"])
def take_attendance(club, season):
    playing = {entry["id"] for entry in season.playing}
    present = [entry for entry in sorted(playing) if club.chance(0.8)]

    def then(_):
        season.attendance = club.now, playing.difference(present)

    route, body = season.route("attendance"), {"present": present}
    return Deed("takes attendance", club.organizer, route, body, then, "put")


@whim(4, OPEN, lambda season: season.is_heats)
def change_the_phases(club, season):
    """Mostly, what has started is left alone."""
    shown = season.shown
    drawn = some_phases(club, len(season.playing), shown["carry_over"])
    if (latest := max(season.phases, default=0)) and club.chance(0.8):
        *over, current = shown["phases"][:latest]
        kept = {name: current[name] for name in ("games", "table_size") if name in current}
        drawn = [*over, drawn[0] | {"table_size": None} | kept, *drawn[1:]]
    body = {"phases": drawn}
    return Deed("changes the phases", club.organizer, season.route(), body, method="patch")


@whim(15, RUNNING, lambda season: len(season.phases) > 1)
def give_up_a_place(club, season):
    qualified = phases.PhaseScorer(season, max(season.phases)).players if season.phases else ()
    entry = one_of(club, [each for each in season.playing if each["id"] in qualified])
    person = club.owner_of(entry["email"]) if entry and entry["player"] else club.organizer
    return entry and players.withdrawal(club, season, "gives up a place", person, entry)

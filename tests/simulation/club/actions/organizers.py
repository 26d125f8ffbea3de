"""What the league's organizer does."""

from tests.simulation.club.actions.choosing import now_and_then
from tests.simulation.club.ledger import Grant, Stretch
from tests.simulation.club.times import DAY, HOUR, NEVER, some_time


@now_and_then(times=0.5)
def pause_the_league(club):
    pauses = club.ledger.league_pauses
    if pauses and pauses[-1].end == NEVER:
        return
    _press(club, "pause")
    pauses.append(Stretch(club.now))
    length = some_time(club.dice, 6 * HOUR, 10 * DAY)
    club.agenda.after(length, club.once_up, _resume, club)
    if club.chance(0.5):
        club.agenda.after(length * club.dice.random(), club.once_up, extend_a_deadline, club)


def _resume(club):
    _press(club, "resume")
    club.ledger.league_pauses[-1].end = club.now


def _press(club, button):
    answer = club.site.api(
        club.organizer, f"leagues/{club.season.league}/{button}", reason="Why not"
    )
    assert answer.status_code == 200, answer.text
    club.note(f"the league {button}s")


@now_and_then(times=0.7)
def extend_a_deadline(club):
    tables = club.site.read(club.organizer, club.season.route("tables"))
    if not (playing := [table for table in tables if table["game"] and not table["result"]]):
        return
    table, length = club.dice.choice(playing), club.dice.choice([HOUR, DAY])
    seconds = int(length.total_seconds())
    if (
        club.site.api(club.organizer, f"tables/{table['id']}/extend", seconds=seconds).status_code
        == 200
    ):
        club.ledger.grants.append(Grant(table["game"], club.now, length))
        club.note("the organizer extends", str(length), game=table["game"])

"""Those who make the site send mail that nobody wants."""

from tests.simulation.club.faults.striking import fault
from tests.simulation.club.times import DAY, HOUR, MINUTE

FLOOD = 16  # More than the smaller of the caps.
STRANGERS = "@strangers.example"
AWAY = "Thank you for your mail. I am out of the office, and will read it on my return."


@fault(lasts=(HOUR, 2 * HOUR), weight=3, mail_per_day=15, has_join_link=True)
def flood_of_a_join_link(club):
    club.once_up(_flood, club)
    yield


def _flood(club):
    if link := club.site.read(club.organizer, club.season.route("join-link"))["link"]:
        for number in range(FLOOD):
            club.site.post(link, email=f"{len(club.ledger.letters)}.{number}{STRANGERS}")
        club.note("a visitor posts addresses")


@fault(lasts=(6 * HOUR, 1.5 * DAY), weight=0.7)
def unmarked_autoresponder(club):
    def respond(letter):
        if letter.reply_to:
            club.agenda.after(7 * MINUTE, club.inlet.reply, person, letter, AWAY)

    person = club.dice.choice(club.players)
    person.responder = respond
    yield person.name
    person.responder = None

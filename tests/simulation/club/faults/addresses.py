"""Faults of one address, or of one provider's."""

from tests.simulation.club.actions import players, staff
from tests.simulation.club.faults import wordings
from tests.simulation.club.faults.striking import fault
from tests.simulation.club.relay import Stage, Trouble, Whose
from tests.simulation.club.times import DAY, HOUR, some_time


def _of(club, addresses, whose, status, said):
    is_direct = club.setup.sends_by == "smtp" and said[0].isdigit() and club.chance(0.5)
    stage = Stage.RCPT if is_direct else Stage.BOUNCE
    trouble = Trouble(stage, whose, said.format, lambda letter: letter.to in addresses, status)
    return club.relay.having(trouble)


def _of_a_player(club, whose, wording):
    """They may take another address. Once it is mended, they or staff may resume the old one."""
    person = club.dice.choice(club.players)
    if club.chance(0.3):
        noticed = some_time(club.dice, 6 * HOUR, 5 * DAY)
        club.agenda.after(noticed, club.once_up, players.use_another_address, club, person)
    with _of(club, {person.addresses[-1]}, whose, *wording):
        yield f"{person.addresses[-1]}: {wording[1]}"
    if mend := club.dice.choice([players.resume_mail, players.resume_mail, staff.resume, None]):
        club.agenda.after(some_time(club.dice, HOUR, DAY), club.once_up, mend, club, person)


@fault(lasts=(DAY, 15 * DAY), weight=2)
def dead_address(club):
    wording = club.dice.choice([*wordings.NO_SUCH_USER, wordings.NO_SUCH_DOMAIN])
    yield from _of_a_player(club, Whose.DEAD, wording)


@fault(lasts=(6 * HOUR, 16 * DAY), weight=1.5)
def full_mailbox(club):
    yield from _of_a_player(club, Whose.FULL, club.dice.choice(wordings.FULL))


@fault(lasts=(HOUR, 9 * DAY))
def soft_bounces(club):
    yield from _of_a_player(club, Whose.UNCLEAR, club.dice.choice(wordings.SOFT))


@fault(lasts=(HOUR, 9 * DAY))
def one_address_refuses_in_random_words(club):
    yield from _of_a_player(club, Whose.UNCLEAR, wordings.random_words(club.dice))


@fault(lasts=(DAY, 5 * DAY), weight=0.5)
def mistyped_domain(club):
    typed = f"friend{len(club.ledger.letters)}@exmaple.example"
    route = club.season.route("entries")
    club.once_up(lambda: club.site.api(club.organizer, route, emails=[typed]))
    with _of(club, {typed}, Whose.DEAD, *wordings.NO_SUCH_DOMAIN):
        yield typed

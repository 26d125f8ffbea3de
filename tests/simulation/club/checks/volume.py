"""The site sends no more than it may."""

from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.faults.outsiders import AWAY, STRANGERS
from tests.simulation.club.times import DAY

ANSWERS_TO_A_MACHINE = 10


def _over(most, what, times):
    for first, last in zip(times, times[most:], strict=False):
        if last - first < DAY:
            yield Complaint(f"More than {most} {what} within a day", last, first)
            return


@check
def the_cap_is_never_exceeded(club, turns):
    if cap := club.setup.mail_per_day:
        taken = [each for each in club.ledger.letters if each.is_taken]
        yield from _over(cap, "mails", [each.at for each in taken])
        strangers = [each.at for each in taken if each.to.endswith(STRANGERS)]
        yield from _over(cap // 10, "mails to strangers", strangers)


@check
def a_machine_gets_few_answers(club, turns):
    for person in club.players:
        own = (each for each in club.ledger.replies if each.person is person)
        sent = {each.message_id: each.sent_at for each in own if each.text == AWAY}
        answered = {each.headers.get("In-Reply-To") for each in club.ledger.letters}
        times = [at for message_id, at in sent.items() if message_id in answered]
        yield from _over(2 * ANSWERS_TO_A_MACHINE, f"answers to {person.name}'s machine", times)

"""The site's faults are held against the site, and an address's only against that address."""

from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.faults.outsiders import STRANGERS
from tests.simulation.club.faults.wordings import NO_SUCH_USER
from tests.simulation.club.relay import Stage, Whose
from tests.simulation.club.times import DAY, HOUR, NEVER, SECOND


@check
def nobody_is_paused_for_the_sites_fault(club, turns):
    for address, pauses in club.ledger.paused_addresses.items():
        for pause in pauses:
            if not _is_deserved(club, address, pause):
                said = f"{address} was paused, without clear evidence or retries that ran out"
                yield Complaint(said, pause.start, pause.start - 6 * DAY, club.owner_of(address))


def _is_deserved(club, address, pause):
    before = [each for each in club.ledger.letters if each.at <= pause.start]
    failed = [each for each in before if each.to == address and each.trouble]
    if any(each.trouble.whose == Whose.DEAD for each in failed):
        return True
    if failed and failed[-1].trouble.whose == Whose.SITE:
        return _could_not_know(club, failed[-1], pause)
    own = [each for each in failed if each.trouble.whose != Whose.SITE]
    through = {
        each.at.date() for each in before if each.has_arrived and own and each.at > failed[0].at
    }
    return bool(own) and pause.start - failed[0].at >= 5 * DAY and len(through) >= 3


def _is_typed(address):
    return address.endswith(STRANGERS)


def _could_not_know(club, letter, pause):
    """A relay that calls one address dead is believed, until it says so of a second."""
    if not any(letter.said == said.format(letter.to) for _, said in NO_SUCH_USER):
        return False
    alike = [e for e in club.ledger.letters if e.trouble is letter.trouble and e.to != letter.to]
    second = min(
        (e.at for e in alike if not (_is_typed(e.to) and _is_typed(letter.to))), default=None
    )
    return second is None or pause.end <= max(second, letter.at) + HOUR


@check
def a_fault_for_everyone_is_held_and_shown(club, turns):
    ledger, refused = club.ledger, {}
    evidence = list(ledger.failed_connections)
    for letter in ledger.letters:
        trouble = letter.trouble
        if trouble and trouble.whose == Whose.SITE and trouble.stage != Stage.BOUNCE:
            # Anyone can type dead addresses into a join link, so all those count as one.
            who = STRANGERS if _is_typed(letter.to) else letter.to
            # Words that a server has not repeated since can be alike by chance.
            latest = refused.setdefault(trouble, {})
            latest[who] = said = letter.said.replace(letter.to, "")
            evidence += [letter.at] * (list(latest.values()).count(said) > 1)
    for at in evidence:
        if not any(hold.start - SECOND * 5 <= at <= hold.end for hold in ledger.holds):
            yield Complaint("Mail failed for everyone, and staff saw no hold", at, at - DAY)
            return


@check
def no_hold_outlasts_its_fault(club, turns):
    ledger = club.ledger
    for hold in ledger.holds:
        if hold.end == NEVER and club.now > club.calm_at + DAY:
            yield Complaint("Mail is still held, long after every fault", club.now, hold.start)

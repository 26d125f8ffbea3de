"""Nobody is timed out unfairly."""

from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.checks.promises import SLACK, Promise
from tests.simulation.club.letters import NOTICES
from tests.simulation.club.times import NO_TIME


def _timeouts(club, turns):
    return [Promise(club, turn) for turn in turns if turn.is_timeout]


def _about(promise, said):
    turn = promise.turn
    return Complaint(f"{turn} timed out, {said}", turn.end, turn.start, turn.person, turn.game)


@check
def nobody_is_timed_out_untold(club, turns):
    for promise in _timeouts(club, turns):
        said = next(_shortfalls(promise), None)
        if said and promise.unreachable_since:
            club.ledger.counts["timeouts of the unreachable"] += 1
            said = next(_shortfalls_if_unreachable(promise), None)
        if said:
            yield _about(promise, said)


def _shortfalls(promise):
    if promise.had() + SLACK < promise.whole:
        yield f"with {promise.had()} of the {promise.whole} that they were owed once told"
    for name, (kinds, owed) in promise.warnings.items():
        if not (arrivals := promise.arrivals(kinds)):
            yield f"and no {name} had reached them"
        elif (had := promise.had(since=arrivals[0])) + SLACK < owed:
            yield f"{had} after the {name}, which should leave {owed}"


def _shortfalls_if_unreachable(promise):
    turn, since = promise.turn, promise.unreachable_since
    owed = promise.whole + (promise.rules.turn if promise.is_first_trouble else NO_TIME)
    if (had := promise.had(waits_end=since)) + SLACK < owed:
        yield f"unreachable, with {had} of the {owed} that they were owed"
    if not (turn.says_unreachable or promise.arrivals(NOTICES) or "none" in promise.choices):
        yield "and the record does not say that they could not be reached"


@check
def the_extra_turn_comes_once_a_game(club, turns):
    for promise in _timeouts(club, turns):
        turn = promise.turn
        is_again = turn.says_unreachable and any(each.says_unreachable for each in turn.earlier)
        if is_again and promise.unreachable_since == turn.start and _is_calm(club, turn):
            club.ledger.counts["timeouts of the unreachable, again"] += 1
            if promise.had(waits_end=turn.start) > promise.whole + turn.rules.turn / 2:
                yield _about(promise, "but only after a second extra turn")


def _is_calm(club, turn):
    """Whether nothing but a dead address can have made its clock wait."""
    during = {
        name for name, at in club.ledger.faults if at.start < turn.end and at.end > turn.start
    }
    return during <= {"dead_address"} and not (turn.person.holiday or club.setup.mail_per_day)


@check
def the_others_hear_that_a_player_cannot_be_reached(club, turns):
    for promise in _timeouts(club, turns):
        turn = promise.turn
        if not (turn.says_unreachable and promise.is_first_trouble and _could_mail(club, turn)):
            continue
        news = [
            e for e in club.ledger.letters if e.kind == "unreachable" and e.games == [turn.game]
        ]
        told = {each.person for each in news if turn.start <= each.at <= turn.end}
        for other in [*turn.others, *[club.organizer] * turn.in_league]:
            if other not in {*told, turn.person} and _takes_mail(club, other):
                yield _about(promise, f"and {other.name} was not told that they were unreachable")


def _could_mail(club, turn):
    is_held = any(hold.start <= turn.end <= hold.end for hold in club.ledger.holds)
    return not (is_held or club.setup.mail_per_day)


def _takes_mail(club, person):
    was_paused = any(club.ledger.paused_addresses.get(each) for each in person.addresses)
    return not was_paused and all(choice != "none" for _, choice in person.turn_mail)


@check
def nobody_is_called_unreachable_for_the_sites_fault(club, turns):
    for promise in _timeouts(club, turns):
        if promise.turn.says_unreachable and not promise.unreachable_since:
            yield _about(promise, "as unreachable, though their address was not at fault")


@check
def no_timeout_comes_before_a_mailed_deadline(club, turns):
    for promise in _timeouts(club, turns):
        if (deadline := promise.mailed_deadline) and promise.turn.end < deadline:
            yield _about(promise, f"though a mail gave them until {deadline}")


@check
def nobody_is_timed_out_who_answered_in_time(club, turns):
    for promise in _timeouts(club, turns):
        deadline = promise.mailed_deadline
        for reply in promise.replies:
            had_time_left = promise.had(until=reply.sent_at) + SLACK < promise.whole
            had_time_left &= not promise.unreachable_since
            if reply.plays and (had_time_left or (deadline and reply.sent_at <= deadline)):
                yield _about(promise, f'though they had replied "{reply.text}" at {reply.sent_at}')

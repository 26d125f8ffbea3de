"""What is said at a table is mailed."""

from tests.simulation.club.checks.complaining import Complaint, check

CARRIERS = {"turn", "reminder", "last call", "result"}


@check
def talk_is_in_the_next_mail_of_its_game(club, turns):
    for remark in club.ledger.remarks:
        later = [each for each in club.ledger.letters if each.at >= remark.at]
        for letter in later:
            is_due = letter.kind in CARRIERS and letter.games == [remark.game]
            if not is_due or letter.at == remark.at or letter.person is remark.person:
                continue
            own = (each for each in later if each.person is letter.person and each.at <= letter.at)
            if not any(remark.text in e.text for e in own if e.is_taken or e is letter):
                said = f"{remark.text!r} was never mailed"
                yield Complaint(said, letter.at, remark.at, letter.person, remark.game)

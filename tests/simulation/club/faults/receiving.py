"""Faults in getting replies in."""

from contextlib import contextmanager

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from tests.simulation.club.faults.striking import fault
from tests.simulation.club.times import DAY, HOUR, MINUTE


@contextmanager
def _imap_failing(club, step, error):
    club.inlet.imap.errors.append((step, error))
    yield
    club.inlet.imap.errors.remove((step, error))


@fault(lasts=(3 * HOUR, 6 * DAY), weight=3, receives_by="imap")
def imap_down(club):
    step, error = club.dice.choice(
        [
            ("connect", TimeoutError("timed out")),
            ("login", LoginError("Invalid credentials")),
            ("select [Gmail]/Spam", IMAPClientError("NO Unavailable")),
            ("fetch", IMAPClientAbortError("socket error: EOF")),
        ]
    )
    with _imap_failing(club, step, error):
        yield f"at {step}"


@fault(lasts=(2 * DAY, 8 * DAY), weight=1.5, receives_by="imap")
def replies_land_in_spam(club):
    club.inlet.spam_filters += 1
    yield
    club.inlet.spam_filters -= 1


@fault(lasts=(MINUTE, HOUR), weight=0.2, receives_by="imap")
def mailbox_is_renumbered(club):
    club.inlet.imap.validity += 1
    yield


@fault(lasts=(3 * HOUR, 4 * DAY), weight=1.5)
def incoming_mail_raises(club):
    club.inlet.bugs += 1
    yield
    club.inlet.bugs -= 1

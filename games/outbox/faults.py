"""Whose fault it is when a mail does not leave."""

import re
import smtplib
from enum import Enum, auto

from anymail.exceptions import (
    AnymailInvalidAddress,
    AnymailRecipientsRefused,
    AnymailUnsupportedFeature,
)

# RFC 3463: X.7.x is policy (relaying, authentication), and Gmail's daily cap is 5.4.5.
ABOUT_THE_SENDER = re.compile(
    r"\b5\.(7\.\d+|4\.5|1\.[78])\b"
    r"|relay(ing)? (access |is )?(denied|not)"
    r"|sender (address |verify )?(rejected|failed)",
    re.IGNORECASE,
)
CLOSING, AUTHENTICATION_NEEDED = 421, 530
MAILBOX_FULL = "5.2.2"


class Fault(Enum):
    SERVER = auto()  # It is down, or refuses us: no other mail would leave either.
    TEMPORARY = auto()  # This mail may be taken later.
    PERMANENT = auto()  # This mail never will be.
    ADDRESS = auto()  # Nor will any other to this address.


def blame(error: Exception) -> Fault:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, reply = next(iter(error.recipients.values()))
        fault = _by_reply(code, reply)
        return Fault.ADDRESS if fault is Fault.PERMANENT else fault
    if isinstance(error, smtplib.SMTPDataError):
        return _by_reply(error.smtp_code, error.smtp_error)
    if isinstance(error, AnymailRecipientsRefused):
        return Fault.ADDRESS
    if isinstance(error, AnymailInvalidAddress | AnymailUnsupportedFeature):
        return Fault.PERMANENT
    return Fault.SERVER


def is_the_recipients(error: Exception) -> bool:
    """RFC 3463: X.2.x is about their mailbox. Any other delay is put down to our own server."""
    return blame(error) is Fault.ADDRESS or bool(re.search(r"\b[45]\.2\.\d", str(error)))


def blame_report(status: str, diagnostic: str) -> Fault:
    """The same judgement of a bounce that came back by mail. Without a status it is permanent."""
    if status.startswith("4") or status == MAILBOX_FULL:
        return Fault.TEMPORARY
    if ABOUT_THE_SENDER.search(f"{status} {diagnostic}"):
        return Fault.SERVER
    return Fault.ADDRESS


def blame_reply(text: str) -> Fault:
    """For a provider's report, which may quote the receiving server."""
    status = re.search(r"\b[45]\.\d{1,3}\.\d{1,3}\b", text)
    return blame_report(status[0] if status else "", text)


def _by_reply(code: int, reply: bytes | str) -> Fault:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    if code in {CLOSING, AUTHENTICATION_NEEDED}:
        return Fault.SERVER
    if code < 500 or MAILBOX_FULL in text:
        return Fault.TEMPORARY
    return Fault.SERVER if ABOUT_THE_SENDER.search(text) else Fault.PERMANENT

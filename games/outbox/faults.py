"""Whose fault it is when a mail does not leave."""

import re
import smtplib
from enum import Enum, auto

# RFC 3463: X.7.x is policy (relaying, authentication), and Gmail's daily cap is 5.4.5.
ABOUT_THE_SENDER = re.compile(r"\b5\.(7\.\d+|4\.5)\b|relay", re.IGNORECASE)
CLOSING, AUTHENTICATION_NEEDED = 421, 530


class Fault(Enum):
    SERVER = auto()  # It is down, or refuses us: no other mail would leave either.
    TEMPORARY = auto()  # This mail may be taken later.
    PERMANENT = auto()  # This mail never will be.


def blame(error: OSError) -> Fault:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, reply = next(iter(error.recipients.values()))
        return _by_reply(code, reply)
    if isinstance(error, smtplib.SMTPDataError):
        return _by_reply(error.smtp_code, error.smtp_error)
    return Fault.SERVER


def _by_reply(code: int, reply: bytes | str) -> Fault:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    if code in {CLOSING, AUTHENTICATION_NEEDED}:
        return Fault.SERVER
    if code < 500:
        return Fault.TEMPORARY
    return Fault.SERVER if ABOUT_THE_SENDER.search(text) else Fault.PERMANENT

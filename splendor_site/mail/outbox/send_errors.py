"""Turn an error from a mail server or a provider's API into a `Failure`."""

import re
import smtplib
from typing import NamedTuple

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.conf import settings

from splendor_site.core.text import one_line
from splendor_site.mail import parsing
from splendor_site.mail.outbox.models import Fault

LONGEST = 1000
CLOSING, LOG_IN_FIRST, BAD_LOGIN = 421, 530, 535
REQUEST_ERRORS = {400, 413, 422}  # Any other status of an API is about the account, or an outage.
ACCOUNT_ERRORS = {401, 402, 403, 429}
# A full disk at the site's relay. In a bounce, the same words are about the recipient's server.
SPOOL = re.compile(
    r"(?<![\w/@.-])(?:spool(?:ing)?|queue (?:file|directory|space)|system storage|no space left"
    r"|(?:disk|file ?system) (?:is )?full|[45]\.3\.1)(?![\w/@-])",
    re.IGNORECASE,
)


class Failure(NamedTuple):
    """Why an email failed: our classification, and the server's own text."""

    fault: Fault
    said: str
    is_general: bool = False  # It clearly applies to all of the site's email.

    @classmethod
    def of(cls, error: Exception, recipient: str) -> "Failure":
        """Classify an error that the site's own relay or provider returned."""
        fault, said = _fault(error), error_text(error)
        names_us, names_them = _names(said, recipient)
        # A relay starts with the recipient whatever it objects to, as Postfix does.
        if names_us and not (names_them and fault == Fault.NO_SUCH_ADDRESS):
            is_general = fault == Fault.MAILBOX_FULL or _is_general(error)
            return cls(Fault.SENDER, said, is_general)
        if SPOOL.search(said):
            return cls(Fault.SENDER, said)
        return cls(fault, said, _is_general(error))

    @classmethod
    def reported(cls, cause: parsing.Cause, said: str, recipient: str, *, limit: bool) -> "Failure":
        """Classify a bounce. `limit` is whether it says that the site's quota is used up."""
        names_us, names_them = _names(said, recipient)
        fault = Fault.SENDER if names_us and not names_them else Fault(cause)
        return cls(fault, error_excerpt(said), limit and fault == Fault.SENDER)


def error_text(error: Exception) -> str:
    """Return the server's own text, without what Python adds around it."""
    if reply := _smtp_reply(error):
        return error_excerpt(f"{reply[0]} {reply[1]}")
    return error_excerpt(getattr(error, "strerror", None) or str(error) or type(error).__name__)


def is_logged_out(error: Exception) -> bool:
    reply = _smtp_reply(error)
    return reply is not None and reply[0] in {LOG_IN_FIRST, BAD_LOGIN}


def _fault(error: Exception) -> Fault:
    if isinstance(error, AnymailRecipientsRefused):
        return Fault.NO_SUCH_ADDRESS
    if isinstance(error, AnymailAPIError):
        return Fault.UNCLEAR if error.status_code in REQUEST_ERRORS else Fault.SENDER
    if (reply := _smtp_reply(error)) is None:
        return Fault.UNCLEAR
    if isinstance(error, smtplib.SMTPSenderRefused) or reply[0] in {CLOSING, LOG_IN_FIRST}:
        return Fault.SENDER
    return Fault(parsing.cause_of(error_text(error)))


def _is_general(error: Exception) -> bool:
    if isinstance(error, AnymailAPIError):
        return error.status_code in ACCOUNT_ERRORS
    if (reply := _smtp_reply(error)) is None:
        return False
    is_of_session = isinstance(error, smtplib.SMTPSenderRefused) or reply[0] == LOG_IN_FIRST
    return is_of_session or parsing.is_sending_limit(error_text(error))


def _names(said: str, recipient: str) -> tuple[bool, bool]:
    """Return whether the text names one of the site's addresses, and whether the recipient's."""
    own = f"{settings.DEFAULT_FROM_EMAIL} {settings.EMAIL_HOST_USER} {settings.REPLY_ADDRESS}"
    named, theirs = parsing.addresses_in(said[:LONGEST]), parsing.addresses_in(recipient)
    return bool(named & parsing.addresses_in(own) - theirs), bool(named & theirs)


def _smtp_reply(error: Exception) -> tuple[int, str] | None:
    text: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, text = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return None
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text


def error_excerpt(text: str) -> str:
    """Return the start of a server's message on one line, for storing."""
    return one_line(text[:LONGEST])

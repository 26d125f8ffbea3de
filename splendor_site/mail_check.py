"""Sending the site a mail and reading it back, with each failure put into plain words."""

import smtplib
import socket
import ssl
import time
import uuid
from collections.abc import Mapping
from email.utils import parseaddr
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from games.incoming import mailbox

Server = Mapping[str, Any]

LOGIN_HELP = (
    "Gmail needs an app password, not the account's own. Microsoft's mailboxes refuse passwords "
    "altogether."
)


class Failure(Exception):
    pass


def send(smtp: Server, sender: str, to: str) -> str:
    """Returns the word by which `arrives` finds the mail."""
    word = uuid.uuid4().hex
    backend = EmailBackend(
        smtp["host"],
        smtp["port"],
        smtp["user"],
        smtp["password"],
        use_tls=smtp["tls"],
        use_ssl=smtp["ssl"],
        timeout=20,
    )
    body = "This is a test from `splendor setup`. You can delete it."
    try:
        EmailMessage(f"Splendor Post test {word}", body, sender, [to], connection=backend).send()
    except smtplib.SMTPAuthenticationError as error:
        raise Failure(f"The mail server refused the user or password. {LOGIN_HELP}") from error
    except smtplib.SMTPSenderRefused as error:
        reason = error.smtp_error.decode(errors="replace")
        raise Failure(
            f"The mail server sends nothing as {parseaddr(sender)[1]}: {reason}"
        ) from error
    except smtplib.SMTPRecipientsRefused as error:
        raise AddressRefused(f"The mail server takes no mail for {to}.") from error
    except OSError as error:
        raise Failure(_explain(error, smtp)) from error
    return word


class AddressRefused(Failure):
    pass


def arrives(imap: Server, word: str, seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    try:
        while True:
            with mailbox.opened(imap) as box:
                if box.search("SUBJECT", word):
                    return True
            if time.monotonic() > give_up:
                return False
            time.sleep(2)
    except OSError as error:
        raise Failure(_explain(error, imap)) from error
    except mailbox.ERRORS as error:
        raise Failure(f"The mailbox would not let us in ({error}). {LOGIN_HELP}") from error


def _explain(error: OSError, server: Server) -> str:
    where = f"{server['host']}, port {server['port']}"
    match error:
        case socket.gaierror():
            return f"There is no server called {server['host']}. Check its spelling."
        case ssl.SSLCertVerificationError():
            return f"The certificate of {where} cannot be trusted: {error.verify_message}."
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return f"{where} does not offer that kind of encryption or login. Try its other port."
        case ConnectionRefusedError():
            return f"Nothing is listening at {where}. Check the port."
        case TimeoutError():
            return (
                f"{where} does not answer. Some hosts block mail ports: docs/mail.md shows how to "
                "send through a provider's HTTPS API instead."
            )
    return f"{where} ended the conversation: {error}"

"""Sending a test email and reading it back, with a plain explanation of each failure."""

import smtplib
import socket
import ssl
import time
import uuid
from collections.abc import Mapping
from email import message_from_bytes
from email.message import Message
from email.utils import parseaddr
from typing import Any, NamedTuple

from anymail.exceptions import AnymailError
from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.smtp import EmailBackend

from games.replies import imap_mailbox
from splendor_site.mail.outbox import xoauth2
from splendor_site.mail.outbox.compose import Mail
from splendor_site.ops.config.environment import Environment

Server = Mapping[str, Any]

LOGIN_HELP = (
    "Gmail needs an app password, not the account's own. Microsoft's mailboxes refuse passwords: "
    "answer microsoft in `splendor setup`."
)


class Failure(Exception):
    pass


class AddressRefused(Failure):
    pass


class Probe(NamedTuple):
    """What identifies a test email."""

    to: str
    word: str  # In its subject.
    id: str


def send(env: Environment, to: str) -> Probe:
    word, sender = uuid.uuid4().hex, env.sender()
    # As long as an id with a reply token gets, since some servers mangle only long ones.
    probe = Probe(to, word, f"<{word}.{'x' * 36}@{parseaddr(sender)[1].rpartition('@')[2]}>")
    headers = {"Message-ID": probe.id, "References": probe.id, "X-PM-KeepID": "true"}
    subject, body = (
        f"Splendor Post test {word}",
        "This is a test from `splendor setup`. You can delete it.",
    )
    mail = Mail(subject, body, sender, [to], connection=_backend(env), headers=headers)
    try:
        mail.send()
    except AnymailError as error:
        raise Failure(f"The provider did not take the mail: {error}") from error
    except smtplib.SMTPAuthenticationError as error:
        raise Failure(f"The mail server refused the user or password. {LOGIN_HELP}") from error
    except smtplib.SMTPSenderRefused as error:
        reason, address = _text(error.smtp_error), parseaddr(sender)[1]
        raise Failure(f"The mail server sends nothing as {address}: {reason}") from error
    except smtplib.SMTPRecipientsRefused as error:
        reason = _text(next(iter(error.recipients.values()))[1])
        raise AddressRefused(f"The mail server takes no mail for {to}: {reason}") from error
    except smtplib.SMTPResponseException as error:
        raise Failure(f"The mail server refused the mail: {_text(error.smtp_error)}") from error
    except OSError as error:
        raise Failure(_explain(error, env.smtp())) from error
    return probe


def _backend(env: Environment) -> Any:
    if provider := env.provider():
        settings.ANYMAIL = env.anymail()  # `setup` starts without the site's settings.
        return get_connection(f"anymail.backends.{provider}.EmailBackend")
    if not (smtp := env.smtp()):
        raise Failure("EMAIL_URL is not set, so there is nothing to try.")
    login = smtp["host"], smtp["port"], smtp["user"], smtp["password"]
    options = {"use_tls": smtp["tls"], "use_ssl": smtp["ssl"], "timeout": 20}
    if grant := smtp.get("grant"):
        return xoauth2.EmailBackend(*login, grant=grant, **options)
    return EmailBackend(*login, **options)


def _text(reply: bytes | str) -> str:
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply


def read_back(imap: Server, probe: Probe, seconds: float) -> Message | None:
    """Poll the mailbox for the test email. Return None if it does not arrive in time."""
    give_up = time.monotonic() + seconds
    try:
        while True:
            with imap_mailbox.opened(imap) as box:
                for uid in box.search("SUBJECT", probe.word):
                    mail = message_from_bytes(box.peek(uid))
                    # A bounce repeats the subject.
                    if probe.to in str(mail["To"]).lower() and not _is_bounce(mail):
                        return mail
            if time.monotonic() > give_up:
                return None
            time.sleep(2)
    except OSError as error:
        raise Failure(_explain(error, imap)) from error
    except imap_mailbox.ERRORS as error:
        reason = imap_mailbox.describe(error)
        raise Failure(f"The mailbox would not let us in: {reason} {LOGIN_HELP}") from error


def _is_bounce(mail: Message) -> bool:
    return mail.get_content_type() == "multipart/report" or mail["Return-Path"] == "<>"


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
        case smtplib.SMTPServerDisconnected():
            return f"{where} hung up or kept silent. Check the encryption: port 465 takes ssl."
        case TimeoutError():
            return (
                f"{where} does not answer. Some hosts block mail ports: docs/set-up-email.md "
                "shows how to send through a provider's HTTPS API instead."
            )
    return f"{where} ended the conversation: {error}"

"""Parse a raw email into a `Letter`."""

from dataclasses import dataclass
from datetime import timedelta

from splendor_site.mail.parsing.auto_replies import is_machine
from splendor_site.mail.parsing.bodies import Body, body_of
from splendor_site.mail.parsing.bounces import Bounce, bounce_of
from splendor_site.mail.parsing.headers import Headers, ids_in
from splendor_site.mail.parsing.mime import split
from splendor_site.mail.parsing.utc_offsets import offset_of

LONGEST_SUBJECT = 300
MOST_REFERENCES = 100
RECIPIENT_FIELDS = ("to", "cc", "delivered-to", "x-original-to", "envelope-to")


@dataclass(frozen=True)
class Letter:
    """What the site uses of an incoming email. `machine` is whether a program wrote it."""

    sender: str
    message_id: str
    recipients: tuple[str, ...]
    references: tuple[str, ...]
    subject: str
    machine: bool
    bounce: Bounce | None
    plain: Body
    html: Body
    utc_offset: timedelta | None = None


def parse(raw: bytes) -> Letter:
    """Parse any bytes. Raises `Unacceptable` if the email is too large or too deeply nested."""
    message = split(raw)
    headers = message.headers
    plain, html = body_of(message, "text/plain"), body_of(message, "text/html")
    text = plain.text if plain.text.strip() else html.text
    subject = headers.words("subject")[:LONGEST_SUBJECT]
    senders = headers.addresses("from")
    own_ids = ids_in(headers.first("message-id"))
    recipients = (address for name in RECIPIENT_FIELDS for address in headers.addresses(name))
    references = _references(headers)
    bounce = bounce_of(message, text, references)
    return Letter(
        sender=senders[0] if len(senders) == len(headers.all("from")) == 1 else "",
        message_id=own_ids[0] if own_ids else "",
        recipients=tuple(dict.fromkeys(recipients)),
        references=references,
        subject=subject,
        machine=bounce is not None or is_machine(message, subject, text),
        bounce=bounce,
        plain=plain,
        html=html,
        utc_offset=offset_of(headers.first("date")),
    )


def _references(headers: Headers) -> tuple[str, ...]:
    newest_first = dict.fromkeys(reversed(headers.ids("references") + headers.ids("in-reply-to")))
    return tuple(reversed(newest_first))[-MOST_REFERENCES:]

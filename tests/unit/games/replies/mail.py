"""Messages as clients send them."""

from email.message import EmailMessage
from pathlib import Path

from games.replies.parsing import read
from splendor_site.mail.parsing import parse

FIXTURES = Path(__file__).parent / "fixtures"
ATTRIBUTION = "On Tue, 3 Mar 2026 at 09:15, Splendor Post <games@example.com> wrote:"
FIELDS = (
    "From: Splendor Post <games@example.com>\nSent: Tuesday, March 3, 2026 9:15 AM\n"
    "To: Alex <alex@example.org>\nSubject: Your turn"
)
DECOY = "It is your turn.\n\nFor example:\n\ntake black black\n\nOr open the table."
PREFIXED = "\n".join(f"> {line}" for line in DECOY.splitlines())


def fixture(name):
    raw = (FIXTURES / name).read_bytes()
    reply_to = b"games+k3y@example.com"
    return (
        raw.replace(b"{{FROM}}", b"alex@example.org")
        .replace(b"{{REPLY_TO}}", reply_to.upper() if b"X-Fixture-Uppercase" in raw else reply_to)
        .replace(b"{{MESSAGE_ID}}", b"<reply@example.org>")
        .replace(b"{{IN_REPLY_TO}}", b"<turn@example.com>")
    )


def message(text="", html=None, subject="Re: Your turn"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "alex@example.org", "games@example.com", subject
    if text is None:
        mail.set_content(html, subtype="html")
    else:
        mail.set_content(text)
        if html is not None:
            mail.add_alternative(html, subtype="html")
    return mail


def raw(body="", headers="", kind="text/plain; charset=utf-8"):
    head = "\n".join(filter(None, [headers, f"Content-Type: {kind}"]))
    return head.encode() + b"\n\n" + (body if isinstance(body, bytes) else body.encode())


def reading(text="", html=None, subject="Re: Your turn", ours=()):
    if html is None:
        return read(parse(raw(text, f"Subject: {subject}")), ours)
    return read(parse(bytes(message(text, html, subject))), ours)


def played(found):
    """The move that would be made without asking."""
    return found.moves[0] if len(found.moves) == 1 and not found.unsure else None

"""The headers that the outbox adds to every email."""

from email.utils import formatdate

from django.conf import settings
from django.utils import timezone

from splendor_site.mail.outbox.compose import Mail, message_id
from splendor_site.mail.outbox.models import Message, Recipient


def add_headers(mail: Mail, message: Message, recipient: Recipient | None) -> None:
    """Add the headers. If a `recipient` is given, they include an unsubscribe link."""
    name = ".".join(filter(None, [message.key.hex, mail.reply_token]))
    headers = {
        "Message-ID": message_id(name),
        # Some providers replace the Message-ID. A bounce quotes this one too.
        "X-Splendor-Mail": message_id(message.key.hex),
        "Date": formatdate(timezone.now().timestamp(), usegmt=True),
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if recipient:
        headers["List-Unsubscribe"] = f"<{recipient.unsubscribe_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if settings.EMAIL_BACKEND.startswith("anymail."):  # Some APIs refuse what they set themselves.
        del headers["Date"]
        if settings.REPLY_TOKENS_IN == "address":
            del headers["Message-ID"]
    mail.extra_headers = headers | mail.extra_headers
    if mail.reply_token and settings.REPLY_TOKENS_IN == "references":
        # A reply repeats References, so the token comes back even if the Message-ID was replaced.
        thread = mail.extra_headers.get("References", "")
        mail.extra_headers["References"] = f"{thread} {message_id(f'{name}.r')}".strip()
        mail.extra_headers["X-PM-KeepID"] = "true"  # Postmark's switch against replacing it.

"""The email backend of a site that has no mail server."""

from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from splendor_site.mail.outbox.models import MailboxItem


def keeps_all_mail() -> bool:
    """Return whether email goes to the mailbox page, and so reaches no player."""
    return bool(f"{__name__}.{MailboxBackend.__name__}" == settings.EMAIL_BACKEND)


class MailboxBackend(BaseEmailBackend):
    """Stores each email for the mailbox page instead of sending it."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            alternatives = getattr(mail, "alternatives", [])
            MailboxItem.objects.create(
                recipient=mail.to[0],
                subject=str(mail.subject),
                text=str(mail.body),
                html=alternatives[0].content if alternatives else "",
                headers=mail.extra_headers
                | ({"Reply-To": mail.reply_to[0]} if mail.reply_to else {}),
            )
        return len(email_messages)

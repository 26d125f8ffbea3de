"""The state of incoming email: the IMAP read position, and emails kept for a retry."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Seat


class Bookmark(models.Model):
    """How far an IMAP folder has been read. Seen flags will not do, as a person may read it too."""

    mailbox = models.CharField(max_length=500, unique=True)
    validity = models.BigIntegerField(default=0, help_text="IMAP's UIDVALIDITY.")
    last_uid = models.BigIntegerField(default=0)

    # These are set only on the row for IMAP_URL's folder, and cover the spam folder too.
    heard_until = models.DateTimeField(
        null=True, blank=True, help_text="The start of the latest poll that read to the end."
    )
    error = models.TextField(blank=True, help_text="Of the latest poll.")
    failing_since = models.DateTimeField(null=True, blank=True)
    retry_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.mailbox

    @staticmethod
    def name_of(folder: str = "") -> str:
        return "{user} {host}:{port}/".format_map(settings.IMAP) + (
            folder or settings.IMAP["folder"]
        )

    @classmethod
    def main(cls) -> Self | None:
        """Return the bookmark of IMAP_URL's folder, or None if the site polls no mailbox."""
        if not settings.IMAP:
            return None
        return cls.objects.filter(mailbox=cls.name_of()).first() or cls(mailbox=cls.name_of())


class KeptMail(models.Model):
    """An incoming email that raised an error. It is retried until it works or staff drop it."""

    digest = models.CharField(max_length=64, unique=True)
    raw = models.BinaryField()
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="kept_mail")
    arrived_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    error = models.TextField()

    class Meta:
        verbose_name_plural = "kept mail"

    def __str__(self) -> str:
        return f"Kept mail {self.pk}"

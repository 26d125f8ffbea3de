from django.db import models


class Bookmark(models.Model):
    """How far a mailbox has been read. Flags cannot say, since its owner may read it too."""

    mailbox = models.CharField(max_length=500, unique=True)
    validity = models.BigIntegerField(default=0, help_text="IMAP's UIDVALIDITY.")
    last_uid = models.BigIntegerField(default=0)
    error = models.TextField(blank=True, help_text="Of the latest poll.")
    retry_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.mailbox

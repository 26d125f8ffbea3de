"""The stored outcomes of requests that must act only once."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The outcome of a REST request with an Idempotency-Key, or of a form that acted.

    A REST receipt belongs to the caller, and `body` is the response. A form's receipt has no user,
    since visitors send forms too, and `body` is a `form_replay.FormOutcome`. Both are JSON.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    key = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, help_text="Of the request.")
    status = models.PositiveSmallIntegerField(default=0)
    body = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "games_receipt"
        constraints = [
            models.UniqueConstraint(fields=["user", "key"], name="one_receipt_per_key"),
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(user=None), name="one_receipt_per_form"
            ),
        ]

    def __str__(self) -> str:
        return self.key

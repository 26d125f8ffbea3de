"""The record of each emailed reply and of our answer to it."""

from django.db import models
from django.utils import timezone

from games.models.game import Seat
from splendor_site.accounts.models import Invitation


class Reply(models.Model):
    """An email that a player sent us, and our answer. It is saved when it is processed."""

    RESIGN, HELD = "resign", "held"  # The values of `pending` that are not moves.

    class Outcome(models.TextChoices):
        DONE = "done"
        REFUSED = "refused"
        STOPPED = "stopped"  # It asked to stop all email. This takes precedence over the others.

    key = models.CharField(max_length=64, unique=True, help_text="The same for a redelivery.")
    part_of = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The key of a reply about many games."
    )
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="replies")
    invitation = models.ForeignKey(
        Invitation, models.CASCADE, null=True, blank=True, related_name="replies"
    )
    token = models.CharField(
        max_length=40, blank=True, editable=False, help_text="Secret. With no seat or invitation."
    )
    turn = models.PositiveIntegerField(default=0, help_text="0 if the mail was for no turn.")
    subject = models.CharField(max_length=300, blank=True)
    references = models.TextField(blank=True, help_text="Its thread, itself last.")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    answer_to = models.EmailField(blank=True, help_text="Blank if it gets no answer.")
    answer = models.JSONField(default=list, help_text="Paragraphs.")
    went_through = models.BooleanField(default=False, help_text="So its answer is no refusal.")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    is_empty = models.BooleanField(default=False, help_text="It asked for nothing.")
    shows_board = models.BooleanField(default=False)
    shows_help = models.BooleanField(default=False)
    pending = models.TextField(blank=True, help_text="Awaits confirmation.")
    sender = models.CharField(max_length=254, blank=True, help_text="If it is not the player's.")
    held = models.JSONField(default=dict, blank=True, help_text="What else that sender asked for.")

    class Meta:
        verbose_name_plural = "replies"
        indexes = [models.Index(fields=["answer_to", "at"], name="answers_by_address")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"

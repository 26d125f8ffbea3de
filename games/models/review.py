"""Engine reviews of finished games, and the daily puzzles found in them."""

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from games.analysis import Findings
from games.models.game import Game


class Review(models.Model):
    """The engine's analysis of a finished game.

    The row is created when a player asks for it, or when a league's game ends.
    """

    MOST_TRIES = 3

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    is_automatic = models.BooleanField(default=False, help_text="Nobody has asked for it.")
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, help_text="Later, once a worker has it.")
    tries = models.PositiveSmallIntegerField(default=0)
    stored_findings = models.JSONField(null=True, editable=False)
    accuracy = models.JSONField(default=list, help_text="By seat; null for too few moves.")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(status="waiting"), name="review_due")
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"

    @property
    def is_ready(self) -> bool:
        return self.status == self.Status.READY

    @property
    def is_asked_for(self) -> bool:
        """Whether it is waiting because a player has asked for it."""
        return self.status == self.Status.WAITING and not self.is_automatic

    @cached_property
    def findings(self) -> Findings:
        return Findings.from_json(self.stored_findings or {})


class ReviewDay(models.Model):
    """The CPU time that automatic reviews have used on one day, in UTC."""

    day = models.DateField(unique=True)
    cpu_seconds = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Reviews of {self.day}"


class Puzzle(models.Model):
    """A day's puzzle from a public game. A day without a row gets a stock puzzle."""

    day = models.DateField(unique=True)
    game = models.OneToOneField(Game, models.CASCADE, related_name="puzzle")
    stored_problem = models.JSONField(editable=False)

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"

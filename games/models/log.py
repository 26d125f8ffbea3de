"""The append-only log of a game's moves."""

from typing import Any

from django.db import models
from django.utils import timezone

from games.models.game import Game


class Via(models.TextChoices):
    """How a log entry was submitted."""

    PAGE = "page"
    API = "api"
    MAIL = "mail"
    PLAN = "plan"
    BOT = "bot"
    TIMEOUT = "timeout"
    FORCED = "forced"

    @classmethod
    def chosen(cls) -> set[str]:
        """Return the ways in which a player submits a move directly."""
        return {cls.PAGE, cls.API, cls.MAIL}


class LogEntry(models.Model):
    """One line of a game's record. Everything in it is public."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    # This can differ from `turn`, because leaving out of turn adds an entry and uses no turn.
    sequence = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    move = models.CharField(max_length=200)
    effects = models.JSONField(null=True, blank=True, help_text="Null unless this is a move.")
    revealed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The refill.")
    via = models.CharField(max_length=10, choices=Via)
    unreachable = models.BooleanField(default=False, help_text="Timed out, and mail had failed.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence"]
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "sequence"], name="one_entry_per_sequence")
        ]

    def __str__(self) -> str:
        return f"{self.turn}. {self.move}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is not None:
            raise TypeError("The turn log is append-only.")
        super().save(*args, **kwargs)

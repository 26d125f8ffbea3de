from django.db import models
from django.utils import timezone

from games.models.game import Game, Seat


class Remark(models.Model):
    """A line of table talk."""

    LONGEST = 500

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="remarks")
    sequence = models.PositiveIntegerField(help_text="Of the latest log entry at the time.")
    text = models.CharField(max_length=LONGEST)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text

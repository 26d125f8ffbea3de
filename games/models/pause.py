"""Past periods that do not count on turn clocks."""

from django.db import models

from games.models.game import Game
from games.models.terms import Terms


class Pause(models.Model):
    """A pause of one game, of all games under `terms`, or, if both are null, a site outage."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="pauses")
    terms = models.ForeignKey(Terms, models.CASCADE, null=True, blank=True, related_name="pauses")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"

"""The events that feeds and webhooks report."""

from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.terms import Terms
from splendor_site.accounts.models import User


class Event(models.Model):
    """One change, written in the transaction that made it. It holds nothing secret.

    It concerns the players of `game`, the tournament that owns `terms`, and `player`.
    """

    kind = models.CharField(max_length=40)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="events")
    terms = models.ForeignKey(Terms, models.CASCADE, null=True, blank=True, related_name="events")
    player = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="events")
    data = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    position = models.PositiveBigIntegerField(
        null=True, blank=True, unique=True, help_text="In the feeds. It is given after commit."
    )

    def __str__(self) -> str:
        return self.kind

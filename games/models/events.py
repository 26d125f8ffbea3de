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
    of_league = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="For an event of a whole league, which has no terms."
    )
    data = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    position = models.PositiveBigIntegerField(
        null=True, blank=True, unique=True, help_text="In the feeds. It is given after commit."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["of_league"],
                condition=models.Q(of_league__isnull=False),
                name="event_of_league",
            )
        ]

    def __str__(self) -> str:
        return self.kind

    @property
    def league_id(self) -> int | None:
        return self.terms.of_league if self.terms else self.of_league

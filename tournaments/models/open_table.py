"""Friendly games that are waiting for players."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models import Game, Terms
from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, read_by
from splendor_site.core.text import MAX_NAME
from tournaments.models.league import League


class OpenTable(models.Model):
    """A friendly game that any member can join. It starts when it is full."""

    LIFETIME = timedelta(days=14)

    league = models.ForeignKey(League, models.CASCADE, related_name="open_tables")
    host = models.ForeignKey(User, models.CASCADE, related_name="+")
    players = models.ManyToManyField(User, related_name="open_tables")
    left_by = models.JSONField(default=list, help_text="The ids of users who joined and left.")
    seats = models.PositiveSmallIntegerField(default=2)
    turn_seconds = models.PositiveIntegerField(default=Terms.DEFAULT_TURN)
    note = read_by(Audience.LEAGUE, models.CharField(max_length=MAX_NAME, blank=True))
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(help_text="Or did, when it was full or taken down.")

    def __str__(self) -> str:
        return f"Open table {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.closes_at > timezone.now()

    @property
    def free_seats(self) -> int:
        return self.seats - len(self.players.all())

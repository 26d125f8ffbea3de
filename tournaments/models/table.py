from django.db import models
from django.utils import timezone

from games.accounts.models import User
from games.models import Game
from tournaments.models.league import Member
from tournaments.models.tournament import Entry, Tournament

MAX_REASON = 500


class Table(models.Model):
    """Two to four entries who are to play each other, online or not."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A ladder has none.")
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")
    result = models.OneToOneField(
        "Result",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="stands_at",
        help_text="The one of `results` that counts.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Table {self.pk}"

    @property
    def entries(self) -> list[Entry]:
        return [chair.entry for chair in self.chairs.all()]


class Chair(models.Model):
    """An entry's place at a table. Its index is that of their seat in the game."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    index = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="chairs")
    # Who sat here. The entry may pass to a substitute, but the rating earned here does not.
    member = models.ForeignKey(Member, models.RESTRICT, related_name="chairs")

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["table", "index"], name="one_chair_per_index"),
            models.UniqueConstraint(fields=["table", "entry"], name="one_chair_per_entry"),
            models.CheckConstraint(condition=models.Q(index__lt=4), name="at_most_four_chairs"),
        ]

    def __str__(self) -> str:
        return str(self.member)


class Result(models.Model):
    """How a table ended. It is never edited: a correction is a new row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    ended_at = models.DateTimeField(help_text="Orders results. A correction keeps it.")
    rated = models.BooleanField(default=True)
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    recorded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Score(models.Model):
    """One chair's part of a result."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="scores")
    chair = models.ForeignKey(Chair, models.CASCADE, related_name="scores")
    # Stored because it can depend on who left first, which the other columns do not say.
    place = models.PositiveSmallIntegerField()
    prestige = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()
    forfeit = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "chair"], name="one_score_per_chair")
        ]

    def __str__(self) -> str:
        return f"{self.place}. {self.chair}"

"""Results and champions from before the league used the site.

Imported games count for ratings, but belong to no season.
"""

from django.db import models
from django.utils import timezone

from splendor_site.core.audiences import Audience, read_by
from splendor_site.core.text import MAX_NAME
from tournaments.models.league import League, Member


class HistoryImport(models.Model):
    """One import of past results. Deleting it undoes the import."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class Alias(models.Model):
    """Another name under which a member appears in imported results."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")
    name = read_by(Audience.ROSTER, models.CharField(max_length=MAX_NAME, blank=True))
    digest = models.CharField(max_length=64, help_text="So that it outlives an erased name.")
    source = models.ForeignKey(
        HistoryImport, models.CASCADE, null=True, blank=True, related_name="names"
    )

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.name


class PastGame(models.Model):
    source = models.ForeignKey(HistoryImport, models.CASCADE, related_name="games")
    played_on = models.DateField()
    season = read_by(Audience.LEAGUE_VISITORS, models.CharField(max_length=MAX_NAME, blank=True))
    link = read_by(Audience.LEAGUE_VISITORS, models.URLField(max_length=500, blank=True))
    table = models.OneToOneField(
        "Table",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="imported_as",
        help_text="If the same game has a result here. Only that counts.",
    )

    def __str__(self) -> str:
        return f"Past game {self.pk}"


class PastScore(models.Model):
    game = models.ForeignKey(PastGame, models.CASCADE, related_name="scores")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="past_scores")
    place = models.PositiveSmallIntegerField()
    prestige = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.place}. {self.member}"


class PastChampion(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="past_champions")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="past_titles")
    title = read_by(Audience.LEAGUE_VISITORS, models.CharField(max_length=MAX_NAME, blank=True))
    year = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.title} {self.year}".strip()

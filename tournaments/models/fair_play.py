"""Players' private concerns about fair play, and disqualifications."""

from django.db import models
from django.utils import timezone

from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, read_by
from tournaments.models.entry import Entry
from tournaments.models.league import MAX_REASON, Member
from tournaments.models.table import Table
from tournaments.models.tournament import Tournament


class Concern(models.Model):
    """What a member has told the organizers in private about a game."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="concerns")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="concerns")
    text = read_by(Audience.ORGANIZERS, models.TextField())
    at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Concern {self.pk}"


class Disqualification(models.Model):
    """Keeps a withdrawn entry out of its season. It changes no result, so deleting it undoes it."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="disqualification")
    reason = read_by(Audience.ORGANIZERS, models.CharField(max_length=MAX_REASON))
    annuls = models.BooleanField(help_text="Results are counted as if the entry had not played.")
    was_active = models.BooleanField(help_text="If not, the player had left before.")  # Or since.
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Disqualification {self.pk}"

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.text import MAX_NAME
from tournaments.scoring import FIRST_RATING


class League(models.Model):
    """A club. Its row is also the lock on everything that belongs to it."""

    name = models.CharField(max_length=MAX_NAME)
    organizers = models.ManyToManyField(User, related_name="leagues_organized")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:league", args=[self.pk])


class Member(models.Model):
    """A player in a league. The rating is kept here, since not every player has an account."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    guest_name = models.CharField(max_length=MAX_NAME, blank=True)
    rating = models.FloatField(default=FIRST_RATING, help_text="Replayed from the results.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_membership_per_user")
        ]

    def __str__(self) -> str:
        if self.user:
            return self.user.display_name
        return self.guest_name or _("Player %(number)s") % {"number": self.pk}

import hashlib
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from games.models.game import Seat
from splendor_site.accounts.models import User


class PushKey(models.Model):
    """The one row with the site's VAPID key. Browsers take pushes signed by no other."""

    private = models.TextField(editable=False, help_text="As PEM.")

    def __str__(self) -> str:
        return "The site's push key"


class Device(models.Model):
    """A browser's push subscription. Made with a seat's link, it is for that seat alone."""

    player = models.ForeignKey(User, models.CASCADE, related_name="devices")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="devices")
    by_link = models.BooleanField(default=False, help_text="The player's, with which it ends.")
    endpoint = models.CharField(max_length=2000)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)
    reached_at = models.DateTimeField(null=True, blank=True)
    failing_since = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=300, blank=True, help_text="Of its last push.")

    def __str__(self) -> str:
        return self.service

    def is_for(self, seat: Seat) -> bool:
        return self.player_id == seat.player_id and self.seat_id in {None, seat.pk}

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).hostname or ""

    @property
    def digest(self) -> str:
        """By which a browser finds itself in a list that shows no endpoint."""
        return hashlib.sha256(self.endpoint.encode()).hexdigest()


class Push(models.Model):
    """A promise to tell a seat's devices of a turn. It is deleted once it is kept, or stale."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()
    owed_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True, help_text="After a back-off or a lease.")
    # Not a relation, so that a device which is removed meanwhile can fail no move.
    done = models.JSONField(default=list, help_text="The devices that need no further try.")

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"Push {self.pk}"

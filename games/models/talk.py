"""Table talk, the chat among a game's players."""

from django.db import models
from django.utils import timezone

from games.models.game import Game, Seat
from splendor_site.core.audiences import Audience, read_by


class RemarkQuerySet(models.QuerySet["Remark"]):
    def shown(self) -> "RemarkQuerySet":
        """Exclude remarks that staff have hidden and remarks by banned players."""
        return self.exclude(verdict=Remark.Verdict.HIDDEN).exclude(seat__player__is_active=False)

    def reported(self) -> "RemarkQuerySet":
        """Return the reported remarks that staff have not judged yet."""
        return self.shown().filter(reported_at__isnull=False, verdict="")


class Remark(models.Model):
    """A line of table talk."""

    LONGEST = 500

    class Verdict(models.TextChoices):
        STAYS = "stays"
        HIDDEN = "hidden"

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="remarks")
    sequence = models.PositiveIntegerField(help_text="Of the latest log entry at the time.")
    text = read_by(Audience.TABLE, models.CharField(max_length=LONGEST))
    mailed = models.JSONField(
        default=dict, help_text="By reader's seat: the log's sequence when first mailed, or null."
    )
    at = models.DateTimeField(default=timezone.now)
    reported_at = models.DateTimeField(null=True, blank=True, db_index=True)
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True, help_text="Staff's.")

    objects = RemarkQuerySet.as_manager()

    def __str__(self) -> str:
        return self.text

    def mailed_at(self, reader: Seat) -> int | None:
        """Return the log's sequence when this reader was first emailed it, or None if never."""
        sequence: int | None = self.mailed[str(reader.pk)]
        return sequence

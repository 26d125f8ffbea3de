"""The settings of a game: its time control, visibility and organizers."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, read_by
from splendor_site.core.timekeeping import Span, within_allowance

HOUR = 3600


class Terms(models.Model):
    """A game's settings. A casual game has its own row, and a tournament's games share one."""

    DEFAULT_TURN = 48 * HOUR
    SHORTEST_TURN = HOUR  # Staff may go down to one second.
    LONGEST_TURN = 365 * 24 * HOUR
    CLOCK = (
        "turn_seconds",
        "on_timeout",
        "reserve_seconds",
        "quiet_weekends",
        "holiday_days",
        "stand_ins",
        "long_plans",
    )
    MOST_HOLIDAY_DAYS = 365
    LEAGUE_RESERVE = 7 * 24 * HOUR  # A league's default time bank, which covers one bad week.

    class OnTimeout(models.TextChoices):
        FORFEIT = "forfeit", _("The player is out of the game")
        AUTOPLAY = "autoplay", _("A simple move is played for them")

    class Visibility(models.TextChoices):
        PRIVATE = "private", _("Players and organizers")
        PUBLIC = "public", _("Anyone")

    title = read_by(Audience.SEASON_VISITORS, models.CharField(max_length=200, blank=True))
    link = models.CharField(max_length=200, blank=True, help_text="The tournament's path.")
    # Plain ids, not foreign keys, because `games` may not import `tournaments`.
    of_league = models.PositiveBigIntegerField(null=True, blank=True, db_index=True)
    of_tournament = models.PositiveBigIntegerField(null=True, blank=True)
    turn_seconds = models.PositiveIntegerField(default=DEFAULT_TURN)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.FORFEIT)
    reserve_seconds = models.PositiveIntegerField(default=0)
    quiet_weekends = models.BooleanField(default=False)
    holiday_days = models.PositiveSmallIntegerField(default=21, help_text="In each year.")
    stand_ins = models.BooleanField(default=False, help_text="A bot plays on for a leaver.")
    long_plans = models.BooleanField(default=True, help_text="A plan may run over several turns.")
    api_moves = models.BooleanField(default=True, help_text="People may move by API, as bots do.")
    created_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    organizers = models.ManyToManyField(User, related_name="terms_organized", blank=True)

    class Meta:
        verbose_name_plural = "terms"

    def __str__(self) -> str:
        return self.title or f"Terms {self.pk}"

    def holidays_of(self, player: User) -> list[Span]:
        """Return the parts of the player's holidays that fit into these terms' allowance."""
        return within_allowance(player.holidays, self.created_at, self.holiday_days, player.zone)

    @property
    def is_casual(self) -> bool:
        """Whether these terms belong to a single game and not to a tournament."""
        return not self.link

    @property
    def is_public(self) -> bool:
        return self.visibility == self.Visibility.PUBLIC

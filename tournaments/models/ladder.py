"""A ladder's settings, its challenges, and the steps from which its order is computed."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, read_by
from splendor_site.core.phrases import PhraseField
from tournaments.ladder import Limits
from tournaments.models.entry import Entry
from tournaments.models.league import MAX_REASON
from tournaments.models.table import Table
from tournaments.models.tournament import Tournament, between

DEFAULTS = Limits()


class Ladder(models.Model):
    """The settings that only a ladder has. Pages and the API take their bounds from here."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="ladder"
    )
    self_pairing = models.BooleanField(
        _("pair players automatically, instead of by challenges"), default=False
    )
    idle_days = models.PositiveSmallIntegerField(
        _("days without a game before a warning"),
        default=60,
        validators=between(0, 1000),
        help_text=_(
            "Two weeks after the warning, the player is removed. Enter 0 to remove nobody."
        ),
    )
    reach_places = models.PositiveSmallIntegerField(
        _("challenge range, in ranks"),
        default=DEFAULTS.reach_places,
        validators=between(1, 10_000),
        help_text=_("How many ranks apart opponents can be."),
    )
    reach_percent = models.PositiveSmallIntegerField(
        _("challenge range, as a percentage of the player's rank"),
        default=DEFAULTS.reach_percent,
        validators=between(0, 100),
        help_text=_("The larger of the two ranges applies."),
    )
    max_outgoing = models.PositiveSmallIntegerField(
        _("challenges that a player can make at a time"),
        default=DEFAULTS.max_outgoing,
        validators=between(1, 100),
    )
    max_incoming = models.PositiveSmallIntegerField(
        _("challenges that a player can receive at a time"),
        default=DEFAULTS.max_incoming,
        validators=between(1, 100),
    )
    games_per_pair = models.PositiveSmallIntegerField(
        _("games at a time between the same players"),
        default=DEFAULTS.games_per_pair,
        validators=between(1, 100),
    )
    rematch_days = models.PositiveSmallIntegerField(
        _("days before a rematch"), default=DEFAULTS.rematch_days, validators=between(0, 365)
    )

    def __str__(self) -> str:
        return str(self.tournament)

    @property
    def limits(self) -> Limits:
        return Limits(*(getattr(self, name) for name in Limits._fields))


class Challenge(models.Model):
    """Who challenged whom at a ladder's table.

    The seats do not show that, since they are random.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="challenge")
    challenger = models.ForeignKey(Entry, models.RESTRICT, related_name="challenges_made")
    defender = models.ForeignKey(Entry, models.RESTRICT, related_name="challenges_faced")

    def __str__(self) -> str:
        return f"{self.challenger} v {self.defender}"


class LadderStep(models.Model):
    """An event that can change a ladder's order. Replaying all steps gives the rungs.

    A result's step points at the table and not at the result, so a corrected result takes effect at
    the time of the original.
    """

    class Kind(models.TextChoices):
        JOIN = "join"
        WITHDRAW = "withdraw"
        RETURN = "return"
        MOVE = "move"
        RESULT = "result"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=10, choices=Kind)
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="steps")
    table = models.OneToOneField(Table, models.CASCADE, null=True, blank=True, related_name="step")
    rung = models.PositiveIntegerField(
        null=True, blank=True, help_text="Where a move or join leads."
    )
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = read_by(Audience.LEAGUE, PhraseField(max_length=MAX_REASON, blank=True))
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

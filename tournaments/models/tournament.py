from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Invitation, User
from games.models import Terms
from tournaments.models.league import League, Member


class Tournament(models.Model):
    """A competition in a league. Its name, clock and visibility are in the terms of its games."""

    class Format(models.TextChoices):
        LADDER = "ladder", _("Ladder")

    league = models.ForeignKey(League, models.CASCADE, related_name="tournaments")
    terms = models.OneToOneField(Terms, models.PROTECT, related_name="+")
    format = models.CharField(max_length=20, choices=Format)
    table_size = models.PositiveSmallIntegerField(default=2)
    standings_stale = models.BooleanField(default=False, help_text="Until the sweep has run.")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["league"], condition=models.Q(standings_stale=True), name="stale_standings"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    @property
    def name(self) -> str:
        return self.terms.title

    @property
    def is_public(self) -> bool:
        return self.terms.visibility == Terms.Visibility.PUBLIC


class Entry(models.Model):
    """A place in a tournament. It has no member until its invitation is accepted."""

    class State(models.TextChoices):
        INVITED = "invited", _("Has not answered")
        ACTIVE = "active", _("Playing")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    member = models.ForeignKey(
        Member, models.RESTRICT, null=True, blank=True, related_name="entries"
    )
    email = models.EmailField(blank=True, help_text="As the organizer entered it.")
    invitation = models.OneToOneField(
        Invitation, models.SET_NULL, null=True, blank=True, related_name="entry"
    )
    state = models.CharField(max_length=10, choices=State, default=State.INVITED)
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["seed"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "member"], name="one_entry_per_member"),
            models.UniqueConstraint(
                fields=["tournament", "email"],
                condition=~models.Q(email=""),
                name="one_entry_per_address",
            ),
            models.CheckConstraint(
                condition=~models.Q(state="active", member=None), name="active_entry_has_member"
            ),
        ]

    def __str__(self) -> str:
        return self.name or f"Entry {self.pk}"

    @property
    def name(self) -> str | None:
        """None before they accept, or inviting an address would reveal whose it is."""
        return str(self.member) if self.member else None

    @property
    def player(self) -> User | None:
        return self.member.user if self.member else None

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def awaits_answer(self) -> bool:
        return self.invitation is not None and self.invitation.is_open


class Standing(models.Model):
    """A row of the standings. All of it is derived from results, and can be computed again."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="standing")
    rank = models.PositiveIntegerField()
    points = models.FloatField(help_text="For display: ranking compares exact fractions.")
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()

    class Meta:
        ordering = ["rank", "entry_id"]

    def __str__(self) -> str:
        return f"{self.rank}. {self.entry}"

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

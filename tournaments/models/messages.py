"""What organizers announce to their players, and what people write to the organizers."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, read_by
from splendor_site.core.text import MAX_NAME
from tournaments.models.league import League, Member
from tournaments.models.tournament import Tournament


class Announcement(models.Model):
    """An email from an organizer, which its readers also find on the league's page."""

    LONGEST = 5000

    class To(models.TextChoices):
        ROSTER = "roster", _("Everyone on the roster")
        TOURNAMENT = "tournament", _("One season")
        DIVISION = "division", _("One division")
        MEMBERS = "members", _("Chosen players")
        AUTHOR = "author", _("Its author, as a test")

    league = models.ForeignKey(League, models.CASCADE, related_name="announcements")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = read_by(Audience.RECIPIENTS, models.CharField(max_length=MAX_NAME))
    text = read_by(Audience.RECIPIENTS, models.TextField(help_text="Markdown."))
    text_html = read_by(Audience.RECIPIENTS, models.TextField(blank=True, editable=False))
    to = models.CharField(max_length=10, choices=To, default=To.ROSTER)
    tournament = models.ForeignKey(
        Tournament, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    division = models.PositiveSmallIntegerField(null=True, blank=True)
    readers = models.ManyToManyField(
        Member, related_name="+", blank=True, help_text="Empty if it is for the whole roster."
    )
    recipients = models.PositiveIntegerField(
        null=True, blank=True, help_text="How many people were emailed, if that is known."
    )
    show_address = models.BooleanField(default=False, help_text="Replies go to its author.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject


class OrganizerMessage(models.Model):
    """A message to a league's organizers, from a member or a visitor."""

    LONGEST = 2000

    league = models.ForeignKey(League, models.CASCADE, related_name="messages")
    sender = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    is_from_member = models.BooleanField(default=False)
    email = models.EmailField(blank=True, help_text="For an answer. Unproven without a sender.")
    text = read_by(Audience.SENDER_AND_ORGANIZERS, models.TextField())
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def sender_name(self) -> str:
        return str(self.sender or _("A visitor"))

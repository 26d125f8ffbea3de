"""The link that the QR code of an in-person season holds."""

from django.db import models
from django.urls import reverse

from splendor_site.core.links import Linked, absolute
from tournaments.models.tournament import Tournament


class Room(Linked):
    """Its link shows a season's names, tables and standings to anyone who has it.

    It has a secret of its own, so that replacing the season's join link does not revoke it.
    """

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="room")

    def __str__(self) -> str:
        return str(self.tournament)

    @property
    def link(self) -> str:
        return absolute(reverse("tournaments:room", args=[self.token]))

    @property
    def projector_link(self) -> str:
        return absolute(reverse("tournaments:projector", args=[self.token]))

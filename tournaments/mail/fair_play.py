"""Emails about concerns and disqualifications."""

from django.urls import reverse
from django.utils.translation import gettext as _

from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.queue import renders
from tournaments.mail.addressing import address_of, notice
from tournaments.mail_kinds import LeagueMail, ToPlayer
from tournaments.models import Concern, Disqualification, Entry


@renders(LeagueMail.CONCERN)
def concern(concern: int, user: int) -> Mail | None:
    """Tell an organizer of a concern, unless another has closed it already."""
    found = Concern.objects.get(pk=concern, closed_at=None)
    tournament = found.tournament
    organizer = tournament.league.organizers.get(pk=user)
    subject = _("%(season)s: %(name)s reports a concern")
    subject %= {"season": tournament, "name": found.member}
    lead = _("%s has reported a concern about a game. Only the organizers can read it.")
    text = f"{lead % found.member}\n\n{found.text}"
    path = reverse("tournaments:fair-play", args=[tournament.pk])
    return notice(address_of(organizer), subject, text, path)


def to_player(entry: Entry, kind: ToPlayer) -> str:
    """Return what a player is told, or "" if it is no longer true. It never has the reason."""
    found = Disqualification.objects.filter(entry=entry).first()
    if kind == ToPlayer.REINSTATED:
        undone = _("An organizer has undone your disqualification. Your results count as before.")
        return "" if found else undone
    if found is None:
        return ""
    said = _("An organizer has disqualified you from this season. You get no more games in it.")
    results = _("Your results no longer count.") if found.annuls else _("You are ranked last.")
    if entry.tournament.is_ladder and not found.annuls:
        results = _("You have lost your rank.")
    return " ".join([said, results, _("If you think that this is a mistake, ask the organizers.")])

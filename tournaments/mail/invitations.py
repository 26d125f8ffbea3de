"""Emails that invite someone to play in a season, or to organize a league."""

from django.utils.translation import gettext as _

from games.presenting import words
from games.replies import reply_tokens
from splendor_site.accounts import invitation_delivery
from splendor_site.accounts.models import Invitation
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail, letter
from splendor_site.mail.outbox.queue import renders
from tournaments import stages
from tournaments.models import Tournament
from tournaments.selectors import leagues


@renders(Invitation.Kind.TOURNAMENT)
def invited(invitation: int, nudge: bool = False) -> Mail | None:
    entry = leagues.entries().filter(invitation=invitation).first()
    if not (entry and entry.invitation and entry.awaits_answer):
        return None
    tournament = entry.tournament
    facts = {"league": tournament.league, "name": tournament.name}
    subject = _("%(league)s invites you to play Splendor in %(name)s") % facts
    if nudge:
        subject = _("Reminder: %(subject)s") % {"subject": subject}
    token = reply_tokens.for_invitation(entry.invitation)
    link = absolute(entry.invitation.get_absolute_url())
    context = {"tournament": tournament, "invitation": entry.invitation, "link": link}
    context["division"] = entry.division and tournament.system.division_name(entry.division)
    context |= {"heading": [tournament.league], "start": _start(tournament)}
    context["inviter"] = _name_of(entry.invitation) or _("An organizer")
    return letter(
        invitation_delivery.address_of(entry.invitation),
        subject,
        "tournaments/invitation",
        context,
        reply_token=token,
    )


@renders(Invitation.Kind.ORGANIZER)
def invited_to_organize(invitation: int, nudge: bool = False) -> Mail | None:
    found = Invitation.objects.open().filter(pk=invitation).first()
    if found is None or nudge:
        return None
    facts = {"inviter": _name_of(found) or _("An organizer"), "league": found.leagues.get()}
    subject = _("You are invited to help organize %(league)s") % facts
    text = (
        _("%(inviter)s invites you to organize the Splendor league %(league)s with them.") % facts
    )
    if found.note:
        text += "\n\n" + _("%(inviter)s writes:") % facts + f"\n{found.note}"
    context = {
        "text": text,
        "label": _("Accept or decline"),
        "link": absolute(found.get_absolute_url()),
    }
    return letter(
        invitation_delivery.address_of(found),
        subject,
        "notice",
        context,
        reply_token=reply_tokens.for_invitation(found),
    )


def _start(tournament: Tournament) -> str:
    if tournament.stage in stages.STARTED:
        return _("It has already started, and you can still join.")
    if tournament.starts_at is None:
        return _("The start date is not set yet.")
    sentence = _("It starts on %(when)s, or sooner if everyone has answered.")
    return sentence % {"when": words.when_in_full(tournament.starts_at)}


def _name_of(invitation: Invitation) -> str:
    """Return the inviter's name, or "" if they have none. "Player 12" would look like spam."""
    return invitation.inviter.name if invitation.inviter else ""

"""Passing an entry to a player's new address, or to a substitute.

Games under way stay with the player who began them.
"""

from django.utils.translation import gettext as _

from splendor_site.accounts.models import Invitation, User
from splendor_site.accounts.services import people
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.core.rows import save
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue
from tournaments import stages
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Act, Entry, Member
from tournaments.services.core import admission, roster
from tournaments.services.core.locking import locked_entry
from tournaments.services.core.notifications import announce, audit, request_sweep


def offer(
    entry: Entry,
    *,
    by: User,
    email: str = "",
    name: str = "",
    substitute: bool = False,
    reason: str,
) -> Entry:
    """Invite the address to take the entry. In person, a substitute's name is enough."""
    with locked_entry(entry, during=stages.OPEN, code="not_playing") as entry:
        tournament, holder = entry.tournament, entry.member
        if entry.state not in {Entry.State.ACTIVE, Entry.State.INVITED}:
            raise Conflict("not_playing", _("That player is not playing in this season."))
        if not (email or (name and substitute and tournament.in_person)):
            raise Invalid(_("Enter the email address of the player who takes over."))
        if email and tournament.entries.filter(email=email).exists():
            raise Conflict("already_entered", _("That email address is already in this season."))
        Invitation.objects.open().filter(entry=entry).update(state=Invitation.State.WITHDRAWN)
        if not email:
            _pass_to(entry, roster.by_name(tournament.league, [name])[0], "")
        else:
            save(entry, for_substitute=substitute, email=entry.email if entry.is_active else email)
            admission.invite(tournament, {email: entry}, by)
        act = Act.SUBSTITUTED if substitute else Act.READDRESSED
        audit(act, tournament, by, member=holder, reason=reason)
        return entry


def complete(entry: Entry, email: str, profile: people.Profile) -> None:
    """Hand the entry over once the address has accepted. The caller holds the league's lock."""
    tournament, holder, before = entry.tournament, entry.member, entry.player
    is_new_here = not roster.known(tournament.league, [email])
    if holder and is_new_here and not entry.for_substitute:  # The same person keeps their rating.
        named = profile._replace(
            name=profile.name or (before.name if before else holder.guest_name)
        )
        save(holder, user=people.account_for(email, named), addressee=None, email=email)
        _pass_to(entry, holder, email)
        holder.entries.exclude(tournament__entries__email=email).update(email=email)
    else:
        _pass_to(entry, admission.members_for(tournament, [email], profile)[email], email)
    if before and before != entry.player:
        enqueue(
            LeagueMail.HANDED_OVER,
            Priority.BULK,
            to=before.pk,
            tournament=tournament.pk,
            user=before.pk,
        )


def _pass_to(entry: Entry, member: Member, email: str) -> None:
    others = entry.tournament.entries.exclude(pk=entry.pk)
    if others.filter(member=member).exists() or (email and others.filter(email=email).exists()):
        raise Conflict("already_entered", _("That player is already in this season."))
    save(entry, member=member, email=email, for_substitute=False, is_unasked=not email)
    save(entry, slow_play="", earlier_turns=0, earlier_time=NO_TIME)  # Pace is kept by account.
    entry.chairs.filter(table__game=None, table__result=None).update(member=member)
    announce("entry.handed_over", entry.tournament, player=entry.player, entry=entry.pk)
    request_sweep(entry.tournament)  # The start may have waited for this answer.

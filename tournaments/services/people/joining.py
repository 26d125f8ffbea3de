"""Joining a season through its shareable link."""

from contextlib import suppress

from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Forbidden
from splendor_site.core.links import new_secret
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.mail_kinds import ToOrganizers, ToPlayer
from tournaments.models import Act, Entry, Tournament
from tournaments.selectors import leagues
from tournaments.services.core import admission, roster
from tournaments.services.core.locking import locked, locked_entry
from tournaments.services.core.notifications import announce, audit, tell_organizers, tell_players
from tournaments.services.people import entries

State = Entry.State


def join(tournament: Tournament, user: User) -> Entry:
    """Enter the user, or record their request to join. The caller has checked the link.

    Someone who has left the season or the league before always needs approval.
    """
    with locked(tournament, during=stages.ALWAYS) as tournament:
        entry = leagues.entry_of(user, tournament)
        if entry and (entry.awaits_answer or entry.is_active):
            if entry.player == user:
                return entry
            entry = entries.accept(entry)
            tournament.refresh_from_db()
            return entry
        if entry and entry.state == State.APPLIED:
            return entry
        admission.require_not_disqualified([entry] if entry else [])
        require_room(tournament)
        if user.is_bot and not tournament.league.admits_bots:
            raise Forbidden("no_bots", _("This league does not allow bots."))
        if user.is_bot and tournament.in_person:
            raise Forbidden("no_bots", _("A bot cannot play in person."))
        was_here = entry is not None and entry.state == State.WITHDRAWN
        was_here |= tournament.league.members.filter(user=user).exclude(left_at=None).exists()
        if user.email:  # Another entry may still have this address, from an earlier owner.
            stale = tournament.entries.filter(email=user.email)
            stale.exclude(pk=entry.pk if entry else 0).update(email="")
        if entry is None:
            member = tournament.league.members.get_or_create(user=user)[0] if user.is_bot else None
            admission.append(tournament, [entry := Entry(email=user.email or "", member=member)])
        elif entry.email:  # They may have removed that address from their account.
            save(entry, email=roster.address_for(tournament.league, entry.email, user))
        if tournament.joining == Tournament.Joining.OPEN and not was_here:
            _admit(tournament, entry)
        else:
            save(entry, state=State.APPLIED)
            announce("entry.applied", tournament, player=user, entry=entry.pk)
            tell_organizers(tournament, ToOrganizers.APPLICATION)
        return entry


def require_room(tournament: Tournament) -> None:
    """Raise `Conflict` unless the season takes another player through its link."""
    if tournament.joining == Tournament.Joining.INVITED:
        raise Conflict("closed", _("You need an invitation to join this season."))
    admission.require_open(tournament)
    taken = tournament.entries.filter(state__in=[State.ACTIVE, State.APPLIED])
    if tournament.cap and taken.count() >= tournament.cap:
        raise Conflict("full", _("This season is full."))


def is_open_link(path: str) -> bool:
    """Return whether this path is the join link of a season that takes players now."""
    with suppress(Resolver404, Conflict):
        match = resolve(path)
        if match.view_name == "tournaments:join" and (
            tournament := Tournament.from_token(match.kwargs["token"])
        ):
            require_room(tournament)
            return tournament.league.organizers.filter(is_active=True).exists()
    return False


def approve(entry: Entry, *, by: User) -> Entry:
    with locked_entry(entry, during=stages.OPEN) as entry:
        if entry.state == State.APPLIED:
            _admit(entry.tournament, entry)
            audit(Act.APPROVED, entry.tournament, by, member=entry.member)
            tell_players([entry.pk], ToPlayer.APPROVED)
        elif not entry.is_active:
            raise Conflict("not_applied", _("That player has not asked to join."))
        return entry


def replace_link(tournament: Tournament, *, by: User) -> Tournament:
    with locked(tournament, during=stages.ALWAYS) as tournament:
        save(tournament, secret=new_secret())
        audit(Act.CHANGED, tournament, by, detail=phrases.NEW_JOIN_LINK)
        return tournament


def _admit(tournament: Tournament, entry: Entry) -> None:
    if entry.member and not entry.email:  # A bot account.
        save(member := entry.member, left_at=None)
    else:
        member = admission.members_for(tournament, [entry.email])[entry.email]
    entry.is_unasked = False
    admission.admit(tournament, {entry: member})

"""Entering players, their answers, and their way out."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.accounts.models import Invitation, User
from games.accounts.services import invitations, people
from games.models import Seat, Via
from games.refusals import Conflict, Invalid
from games.services import lobby
from tournaments.models import Act, Entry, Member, Tournament
from tournaments.selectors import leagues
from tournaments.services import admission, handovers, ladders, members
from tournaments.services.events import announce, audit, tell_players
from tournaments.services.locking import call_sweep, locked, locked_entry, save

MAX_AT_ONCE = 20_000
State = Entry.State


def enter(
    tournament: Tournament,
    emails: Sequence[str] = (),
    *,
    by: User,
    names: Sequence[str] = (),
    accepted: bool = False,
) -> list[Entry]:
    """The entry of each address and then each name, made in seeding order if it has none.

    The organizer's own address needs no invitation, nor does any if `accepted` or in person.
    """
    if len(emails) + len(names) > MAX_AT_ONCE:
        raise Invalid(_("Enter at most %(most)s players at a time.") % {"most": MAX_AT_ONCE})
    if names and not tournament.in_person:
        raise Invalid(_("Online games need each player's address. Names alone do in person."))
    with locked(tournament) as tournament:
        guests = members.by_name(tournament.league, names)
        return enter_in_order(tournament, [*emails, *guests], by=by, accepted=accepted)


def enter_roster(tournament: Tournament, *, by: User, accepted: bool = False) -> list[Entry]:
    """Everyone on the league's roster who has not left, in its order."""
    with locked(tournament) as tournament:
        listed = leagues.roster(tournament.league).filter(left_at=None)
        listed = listed.exclude(entries__tournament=tournament)
        return enter_in_order(
            tournament, reachable(tournament, list(listed)), by=by, accepted=accepted
        )


def reachable(tournament: Tournament, listed: Sequence[Member]) -> list[str | Member]:
    """Each member's address, or the member if they need none: in person, or as a bot."""
    found = [member.email or (member.user and member.user.email) or member for member in listed]
    takes_bots = tournament.league.admits_bots
    return [
        each
        for each in found
        if isinstance(each, str) or tournament.in_person or (takes_bots and each.user)
    ]


def enter_in_order(
    tournament: Tournament, players: Sequence[str | Member], *, by: User, accepted: bool = False
) -> list[Entry]:
    """The caller holds the league's lock."""
    admission.require_open(tournament)
    entries = _entries_for(tournament, players)
    waiting = {who: entry for who, entry in entries.items() if entry.state == State.INVITED}
    emails = [who for who in waiting if isinstance(who, str)]
    own = set(by.addresses.values_list("email", flat=True))
    agreed = admission.members_for(tournament, [e for e in emails if accepted or e in own])
    if tournament.in_person:
        agreed = members.by_address(tournament.league, emails) | agreed
    holders = {
        entry: agreed.get(who) if isinstance(who, str) else who for who, entry in waiting.items()
    }
    admission.admit(tournament, {entry: member for entry, member in holders.items() if member})
    unasked = (entry for entry in waiting.values() if not (entry.is_active or entry.invitation_id))
    admission.invite(tournament, {entry.email: entry for entry in unasked}, by)
    if waiting:
        audit(Act.ENTERED, tournament, by, detail=_("Players: %d") % len(waiting))
    return list(entries.values())


def invite_again(entry: Entry, *, by: User) -> Entry:
    """Ask once more someone who declined, withdrew or let the invitation expire."""
    with locked_entry(entry) as entry:
        tournament = entry.tournament
        admission.require_open(tournament)
        if entry.is_active or entry.awaits_answer:
            return entry
        if tournament.in_person and entry.member:
            admission.admit(tournament, {entry: entry.member})
        elif entry.email:
            admission.invite(tournament, {entry.email: entry}, by)
        else:
            raise Conflict("no_address", _("That player has deleted their account."))
        audit(Act.ENTERED, tournament, by, member=entry.member)
        return entry


def accept(entry: Entry, profile: people.Profile = people.NO_PROFILE) -> Entry:
    """Enter the holder of the invited address, making their account if need be."""
    with locked_entry(entry) as entry:
        if not entry.is_active:
            _answer(entry, Invitation.State.ACCEPTED)
            member = admission.members_for(entry.tournament, [entry.email], profile)[entry.email]
            admission.admit(entry.tournament, {entry: member})
        elif entry.invitation and entry.awaits_answer:
            _answer(entry, Invitation.State.ACCEPTED)
            handovers.complete(entry, entry.invitation.email, profile)
        return entry


def decline(entry: Entry) -> Entry:
    with locked_entry(entry) as entry:
        if entry.state != State.DECLINED:
            _answer(entry, Invitation.State.DECLINED)
        if entry.state == State.INVITED:
            save(entry, state=State.DECLINED)
            announce("entry.declined", entry.tournament, entry=entry.pk)
            call_sweep(entry.tournament)
        return entry


@invitations.responds_to(admission.KIND)
def _respond(invitation: Invitation, accepts: bool) -> None:
    if (entry := Entry.objects.filter(invitation=invitation).first()) is None:
        raise Conflict("invitation_closed", _("A newer invitation has replaced this one."))
    (accept if accepts else decline)(entry)


def withdraw(entry: Entry, *, by: User | None, now: bool = False, reason: str = "") -> Entry:
    """Take a player out, or an invitation back. Games under way are played on, unless `now`."""
    with locked_entry(entry) as entry:
        tournament, was_active = entry.tournament, entry.is_active
        live = Seat.objects.filter(game__terms=tournament.terms_id, game__ended_at=None)
        for seat in live.filter(player=entry.player) if now and entry.player else ():
            lobby.resign(seat, Via.PAGE if by == entry.player else Via.FORCED)
        if entry.state in {State.DECLINED, State.WITHDRAWN} or (
            was_active and tournament.closed_at
        ):
            return entry
        Invitation.objects.filter(entry=entry).update(state=Invitation.State.WITHDRAWN)
        save(entry, state=State.WITHDRAWN)
        if was_active and tournament.is_ladder and tournament.started_at:
            ladders.unseat(entry, by, reason)
        announce("entry.withdrawn", tournament, player=entry.player, entry=entry.pk)
        if by is None or by != entry.player:
            audit(Act.WITHDREW, tournament, by, member=entry.member, reason=reason)
            tell_players([entry.pk], "withdrawn")
        if was_active:
            admission.field_changed(tournament)
        call_sweep(tournament)
        return entry


def _entries_for(
    tournament: Tournament, players: Sequence[str | Member]
) -> dict[str | Member, Entry]:
    found: dict[str | Member, Entry] = {}
    for entry in leagues.entries().filter(tournament=tournament):
        found |= {who: entry for who in (entry.email, entry.member) if who}
    new = {p: Entry(email=p if isinstance(p, str) else "") for p in players if p not in found}
    admission.append(tournament, list(new.values()))
    return {who: found.get(who) or new[who] for who in players}


def _answer(entry: Entry, state: Invitation.State) -> None:
    if entry.invitation is None:
        raise Conflict("invitation_closed", _("There is no invitation to answer."))
    invitations.answer(entry.invitation, state)

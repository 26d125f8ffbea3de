"""Adding players to a season and withdrawing them: the steps that all ways of joining share."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import Event
from splendor_site.accounts.models import Invitation, User
from splendor_site.accounts.services import invitations, people
from splendor_site.core.errors import Conflict
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save, save_many
from tournaments import phrases, stages
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Disqualification, Entry, Member, Tournament
from tournaments.selectors import leagues, tables
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import (
    brackets,
    latecomers,
    roster,
    rungs,
    schedule,
    seating,
    staging,
)
from tournaments.services.core.notifications import (
    announce,
    audit,
    event,
    request_sweep,
    tell_players,
)

KIND, State = Invitation.Kind.TOURNAMENT, Entry.State


def require_open(tournament: Tournament) -> None:
    """Raise `Conflict` unless new players can still join."""
    staging.require(tournament, stages.OPEN)
    if not tournament.system.is_open(StoredSeason(tournament)):
        raise Conflict("knockout_begun", tournament.system.why_closed())


def require_not_disqualified(entries: Iterable[Entry]) -> None:
    withdrawn = [entry for entry in entries if entry.member_id and not entry.is_active]
    if found := Disqualification.objects.filter(entry__in=withdrawn).order_by("pk").first():
        message = _("%s is disqualified from this season. Only an organizer can undo that.")
        raise Conflict("disqualified", message % found.entry)


def reachable(tournament: Tournament, listed: Sequence[Member]) -> list[str | Member]:
    """Return an address for each member, or the member itself if they have none and need none.

    Players in an in-person season and bots need no address. Other members without one are left out.
    An invitation to an address goes to the account that owns it.
    """
    owners = people.owners_of(member.email for member in listed)

    def address(member: Member) -> str:
        account = member.account
        if account and (not member.email or owners.get(member.email, account) != account):
            return account.email or ""
        return member.email

    found = [address(member) or member for member in listed]
    takes_bots = tournament.league.admits_bots
    return [
        each
        for each in found
        if isinstance(each, str) or tournament.in_person or (takes_bots and each.user)
    ]


def enter(
    tournament: Tournament,
    players: Sequence[str | Member],
    *,
    by: User,
    accepted: bool = False,
    note: str = "",
) -> list[Entry]:
    """Return an entry for each player, seeding new ones in this order.

    A player is admitted at once if they need not agree, or if `accepted` is set. The others are
    invited, with the organizer's `note`.
    """
    require_open(tournament)
    entries = _entries_for(tournament, players)
    waiting = {who: entry for who, entry in entries.items() if entry.state == State.INVITED}
    emails = [who for who in waiting if isinstance(who, str)]
    own = {e for e, user in roster.accounts(tournament.league, emails).items() if user == by}
    agreed = members_for(tournament, [email for email in emails if accepted or email in own])
    listed = roster.by_address(tournament.league, emails) if tournament.in_person else {}
    holders = {}
    for who, entry in waiting.items():
        if member := (agreed.get(who) or listed.get(who)) if isinstance(who, str) else who:
            holders[entry], entry.is_unasked = member, tournament.in_person and who not in agreed
    admit(tournament, holders)
    unasked = (entry for entry in waiting.values() if not (entry.is_active or entry.invitation_id))
    invite(tournament, {entry.email: entry for entry in unasked}, by, note)
    if waiting:
        audit(Act.ENTERED, tournament, by, detail=phrases.players(len(waiting)))
    return list(entries.values())


def invite_in_person_players(tournament: Tournament, by: User) -> None:
    """Invite the players who were entered in person, when their season changes to online.

    Those without an address are withdrawn.
    """
    asked = {}
    for entry in leagues.playing(tournament).filter(is_unasked=True):
        match reachable(tournament, [entry.member] if entry.member else []):
            case [str() as email] if (
                email == entry.email or not tournament.entries.filter(email=email).exists()
            ):
                save(entry, state=State.INVITED, member=None, email=email, is_unasked=False)
                asked[email] = entry
            case [Member()]:  # A bot account.
                save(entry, is_unasked=False)
            case _:
                release(tournament, entry, by, phrases.NO_ADDRESS)
    invite(tournament, asked, by)


def append(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Save new entries, seeded below the existing ones."""
    last = tournament.entries.aggregate(last=Max("seed", default=0))["last"]
    for seed, entry in enumerate(entries, last + 1):
        entry.tournament, entry.seed = tournament, seed
    Entry.objects.bulk_create(entries)


def invite(tournament: Tournament, entries: Mapping[str, Entry], by: User, note: str = "") -> None:
    """Invite the person behind each address to take that entry."""
    require_not_disqualified(entries.values())
    owners = roster.accounts(tournament.league, list(entries))
    made = invitations.invite(by, list(entries), KIND, accounts=owners, note=note)
    for entry, invitation in zip(entries.values(), made, strict=True):
        entry.invitation = invitation
        entry.state = entry.state if entry.is_active else Entry.State.INVITED
    save_many(Entry, entries.values(), "invitation", "state")
    Event.objects.bulk_create(
        event("entry.invited", tournament, owners.get(email), entry=entry.pk)
        for email, entry in entries.items()
    )


def members_for(
    tournament: Tournament, emails: Sequence[str], profile: people.Profile = people.NO_PROFILE
) -> dict[str, Member]:
    """Return the member for each of these verified addresses, creating accounts as needed.

    An account without a name gets the profile's name, or else the roster's.
    """
    listed = roster.known(tournament.league, emails)
    names = {e: profile.name or (listed[e].guest_name if e in listed else "") for e in emails}
    accounts = roster.accounts(tournament.league, emails)
    accounts |= people.accounts_for({e: names[e] for e in emails if e not in accounts})
    for email, account in accounts.items():
        people.require_not_banned(account)
        if names[email] and not account.name:
            people.rename(account, names[email])
        people.fill_in(account, profile)
    return roster.link(tournament.league, {email: accounts[email] for email in emails})


def admit(tournament: Tournament, admitted: Mapping[Entry, Member]) -> None:
    """Make each entry active for its member. After the start, also give it games or a rung."""
    if not admitted:
        return
    require_open(tournament)
    require_not_disqualified(admitted)
    holders = dict(tournament.entries.exclude(member=None).values_list("member", "pk"))
    lowest = tournament.entries.aggregate(lowest=Max("division"))["lowest"]
    usual = lowest and tournament.system.division_for_latecomer(StoredSeason(tournament))
    for entry, member in admitted.items():
        if holders.setdefault(member.pk, entry.pk) != entry.pk:
            message = _(
                "%(email)s belongs to a player who is already in this season with another email "
                "address."
            )
            raise Conflict("already_entered", message % {"email": entry.email})
        entry.member, entry.state = member, Entry.State.ACTIVE
        if tournament.has_started:
            entry.division = lowest and min(entry.division or usual or lowest, lowest)
    entries = list(admitted)
    save_many(Entry, entries, "member", "state", "division", "is_unasked")
    # The invitation is still open if staff accepted on the player's behalf.
    Invitation.objects.filter(entry__in=entries).update(state=Invitation.State.ACCEPTED)
    Event.objects.bulk_create(
        event("entry.accepted", tournament, e.player, entry=e.pk) for e in entries
    )
    _field_changed(tournament)
    if tournament.has_started and tournament.system.has_rounds:
        latecomers.place(tournament, entries)
    elif tournament.has_started:
        rungs.seat(tournament, entries)


def release(tournament: Tournament, entry: Entry, by: User | None, reason: Text) -> None:
    """Withdraw a player, or cancel their invitation. Their games under way continue."""
    if by is None or by != entry.player:
        audit(Act.WITHDREW, tournament, by, member=entry.member, reason=reason)
        tell_players([entry.pk], ToPlayer.WITHDRAWN)
    take_out(tournament, entry, by, reason)


def take_out(tournament: Tournament, entry: Entry, by: User | None, reason: Text) -> None:
    """Like `release`, for a caller that writes the log's line and tells the player itself."""
    was_active = entry.is_active
    Invitation.objects.filter(entry=entry).update(state=Invitation.State.WITHDRAWN)
    save(entry, state=State.WITHDRAWN, waits="")
    announce("entry.withdrawn", tournament, player=entry.player, entry=entry.pk)
    if not was_active:
        request_sweep(tournament)
        return
    _field_changed(tournament)
    if tournament.has_started and not tournament.system.has_rounds:
        rungs.unseat(tournament, entry, by, reason)
    seating.unseat_leavers(tournament, tables.unstarted(tournament))
    brackets.replace_leaver(tournament, entry, by)


def _field_changed(tournament: Tournament) -> None:
    schedule.players_changed(tournament)
    request_sweep(tournament, stale=tournament.has_started)


def _entries_for(
    tournament: Tournament, players: Sequence[str | Member]
) -> dict[str | Member, Entry]:
    found: dict[str | Member, Entry] = {}
    for entry in leagues.entries().filter(tournament=tournament):
        found |= {who: entry for who in (entry.email, entry.member) if who}
    new = {p: Entry(email=p if isinstance(p, str) else "") for p in players if p not in found}
    append(tournament, list(new.values()))
    return {who: found.get(who) or new[who] for who in players}

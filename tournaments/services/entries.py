"""Getting into a tournament and out of it."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.accounts.models import Address, Invitation, User
from games.accounts.services import invitations, people
from games.refusals import Conflict, Invalid
from tournaments.models import Entry, Member, Tournament
from tournaments.selectors import leagues
from tournaments.services import ladders
from tournaments.services.events import announce
from tournaments.services.locking import locked

MAX_AT_ONCE = 2000
KIND = Invitation.Kind.TOURNAMENT


def enter(
    tournament: Tournament, emails: Sequence[str], *, by: User, accepted: bool = False
) -> list[Entry]:
    """The entry of each address, made and invited in seeding order if it has none.

    The organizer's own address needs no invitation, nor does any if `accepted`.
    """
    if len(emails) > MAX_AT_ONCE:
        raise Invalid(_("Enter at most %(most)s addresses at a time.") % {"most": MAX_AT_ONCE})
    own = set(by.addresses.values_list("email", flat=True))
    with locked(tournament) as tournament:
        entries = _entries_for(tournament, emails)
        waiting = [entry for entry in entries if entry.state == Entry.State.INVITED]
        agreed = [entry for entry in waiting if accepted or entry.email in own]
        for entry in agreed:
            _admit(tournament, entry, people.account_for(entry.email))
        ladders.seat_newcomers(tournament, agreed)
        _invite(tournament, [e for e in waiting if not (e.is_active or e.invitation_id)], by)
        return entries


def invite_again(entry: Entry, *, by: User) -> Entry:
    """Ask once more someone who declined, withdrew or let the invitation expire."""
    with locked(entry.tournament) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        if not (entry.is_active or entry.awaits_answer):
            _invite(tournament, [entry], by)
        return entry


def accept(entry: Entry, profile: people.Profile = people.NO_PROFILE) -> Entry:
    """Enter the holder of the invited address, making their account if need be."""
    with locked(entry.tournament) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        if not entry.is_active:
            _answer(entry, Invitation.State.ACCEPTED)
            _admit(tournament, entry, people.account_for(entry.email, profile))
            ladders.seat_newcomers(tournament, [entry])
        return entry


def decline(entry: Entry) -> Entry:
    with locked(entry.tournament) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        if entry.state != Entry.State.DECLINED:
            _answer(entry, Invitation.State.DECLINED)
            _set_state(entry, Entry.State.DECLINED)
            announce("entry.declined", tournament, entry=entry.pk)
        return entry


@invitations.responds_to(KIND)
def _respond(invitation: Invitation, accepts: bool) -> None:
    if (entry := Entry.objects.filter(invitation=invitation).first()) is None:
        raise Conflict("invitation_closed", _("A newer invitation has replaced this one."))
    (accept if accepts else decline)(entry)


def withdraw(entry: Entry, *, by: User) -> Entry:
    """Take a player out, or an invitation back. Games under way are played to their end."""
    with locked(entry.tournament) as tournament:
        entry = leagues.entries().get(pk=entry.pk)
        if entry.state in {Entry.State.DECLINED, Entry.State.WITHDRAWN}:
            return entry
        if entry.is_active:
            ladders.unseat(tournament, entry, by)
        Invitation.objects.filter(entry=entry).update(state=Invitation.State.WITHDRAWN)
        _set_state(entry, Entry.State.WITHDRAWN)
        announce("entry.withdrawn", tournament, player=entry.player, entry=entry.pk, by=by.pk)
        return entry


def _entries_for(tournament: Tournament, emails: Sequence[str]) -> list[Entry]:
    wanted = list(dict.fromkeys(emails))
    existing = leagues.entries().filter(tournament=tournament, email__in=wanted)
    found = {entry.email: entry for entry in existing}
    last_seed = tournament.entries.aggregate(last=Max("seed", default=0))["last"]
    new = Entry.objects.bulk_create(
        Entry(tournament=tournament, email=email, seed=seed)
        for seed, email in enumerate((e for e in wanted if e not in found), last_seed + 1)
    )
    found |= {entry.email: entry for entry in new}
    return [found[email] for email in wanted]


def _invite(tournament: Tournament, entries: list[Entry], by: User) -> None:
    emails = [entry.email for entry in entries]
    addresses = Address.objects.filter(email__in=emails).select_related("user")
    owners = {address.email: address.user for address in addresses}
    for entry, invitation in zip(entries, invitations.invite(by, emails, KIND), strict=True):
        entry.invitation, entry.state = invitation, Entry.State.INVITED
        announce("entry.invited", tournament, player=owners.get(entry.email), entry=entry.pk)
    Entry.objects.bulk_update(entries, ["invitation", "state"], batch_size=200)


def _answer(entry: Entry, state: Invitation.State) -> None:
    if entry.invitation is None:
        raise Conflict("invitation_closed", _("There is no invitation to answer."))
    invitations.answer(entry.invitation, state)


def _admit(tournament: Tournament, entry: Entry, player: User) -> None:
    member = Member.objects.get_or_create(league=tournament.league, user=player)[0]
    if tournament.entries.filter(member=member).exclude(pk=entry.pk).exists():
        message = _("The owner of %(email)s is already entered under another address.")
        raise Conflict("already_entered", message % {"email": entry.email})
    if entry.invitation_id:  # It is still open if staff accepted for them.
        Invitation.objects.filter(entry=entry).update(state=Invitation.State.ACCEPTED)
    entry.member, entry.state = member, Entry.State.ACTIVE
    entry.save(update_fields=["member", "state"])
    announce("entry.accepted", tournament, player=player, entry=entry.pk)


def _set_state(entry: Entry, state: Entry.State) -> None:
    entry.state = state
    entry.save(update_fields=["state"])

"""The steps that all ways into a tournament share. The caller holds the league's lock."""

from collections.abc import Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.accounts.models import Invitation, User
from games.accounts.services import invitations, people
from games.models import Event
from games.refusals import Conflict
from tournaments.models import Entry, Member, Tournament
from tournaments.services import ladders, members, pairings
from tournaments.services.events import event
from tournaments.services.locking import call_sweep

KIND = Invitation.Kind.TOURNAMENT


def require_open(tournament: Tournament) -> None:
    if tournament.closed_at:
        raise Conflict("closed", _("The tournament is closed."))
    if tournament.rounds.filter(is_knockout=True, is_draft=False).exists():
        raise Conflict("knockout_begun", _("Nobody can join a knockout that has begun."))


def append(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Save new entries, seeded below the others."""
    last = tournament.entries.aggregate(last=Max("seed", default=0))["last"]
    for seed, entry in enumerate(entries, last + 1):
        entry.tournament, entry.seed = tournament, seed
    Entry.objects.bulk_create(entries)


def invite(tournament: Tournament, entries: Mapping[str, Entry], by: User) -> None:
    """Ask each address whether it wants that entry."""
    owners, made = people.owners_of(entries), invitations.invite(by, list(entries), KIND)
    for entry, invitation in zip(entries.values(), made, strict=True):
        entry.invitation = invitation
        entry.state = entry.state if entry.is_active else Entry.State.INVITED
    _update(list(entries.values()), "invitation", "state")
    Event.objects.bulk_create(
        event("entry.invited", tournament, owners.get(email), entry=entry.pk)
        for email, entry in entries.items()
    )


def members_for(
    tournament: Tournament, emails: Sequence[str], profile: people.Profile = people.NO_PROFILE
) -> dict[str, Member]:
    """For proven addresses. A new account takes its name from the profile, or else the roster."""
    listed = members.known(tournament.league, emails)
    names = {e: profile.name or (listed[e].guest_name if e in listed else "") for e in emails}
    accounts = people.accounts_for(names)
    if profile != people.NO_PROFILE:
        accounts = {email: people.account_for(email, profile) for email in emails}
    return members.link(tournament.league, accounts)


def admit(tournament: Tournament, admitted: Mapping[Entry, Member]) -> None:
    if not admitted:
        return
    require_open(tournament)
    holders = dict(tournament.entries.exclude(member=None).values_list("member", "pk"))
    lowest = tournament.entries.aggregate(lowest=Max("division"))["lowest"]
    for entry, member in admitted.items():
        if holders.setdefault(member.pk, entry.pk) != entry.pk:
            message = _("The owner of %(email)s is already entered under another address.")
            raise Conflict("already_entered", message % {"email": entry.email})
        entry.member, entry.state = member, Entry.State.ACTIVE
        entry.division = entry.division or (lowest if tournament.started_at else None)
    entries = list(admitted)
    _update(entries, "member", "state", "division")
    # An invitation is still open if staff accepted for them.
    Invitation.objects.filter(entry__in=entries).update(state=Invitation.State.ACCEPTED)
    Event.objects.bulk_create(
        event("entry.accepted", tournament, e.player, entry=e.pk) for e in entries
    )
    if tournament.is_ladder and tournament.started_at:
        ladders.seat(tournament, entries)
    field_changed(tournament)


def field_changed(tournament: Tournament) -> None:
    pairings.players_changed(tournament)
    call_sweep(tournament, stale=tournament.is_running)


def _update(entries: Sequence[Entry], *fields: str) -> None:
    Entry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )

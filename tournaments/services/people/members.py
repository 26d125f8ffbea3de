"""A league's roster. Nothing here sends mail, or makes an account."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.refusals import Conflict, Invalid
from games.rows import save, save_many
from tournaments import rosters
from tournaments.models import Act, Entry, League, Member
from tournaments.selectors import leagues
from tournaments.services.core import lines, roster, standings
from tournaments.services.core.locking import locked_league
from tournaments.services.core.telling import audit
from tournaments.services.people import entries


def read(source: bytes | str, choices: rosters.Choices) -> rosters.Roster:
    try:
        if isinstance(source, str):
            return rosters.read_text(source, choices)
        return rosters.read(source, choices)
    except rosters.Unreadable as error:
        raise Invalid(str(error)) from error


def add(league: League, listed: Sequence[rosters.Player], *, by: User) -> None:
    """`listed` is in seeding order. Importing it again adds nobody. Whoever has left stays out."""
    with locked_league(league.pk):
        before = list(leagues.roster(league))
        members = roster.lines_for(league, listed)
        ranked = [m for m, one in zip(members, listed, strict=True) if one.rank is not None]
        order = _seeding(before, dict.fromkeys(members), dict.fromkeys(ranked))
        moved = {member: at for at, member in enumerate(order, 1) if member.position != at}
        for member, position in moved.items():
            member.position = position
        save_many(Member, moved, "position")
        _start_ratings(
            league, {m: p.rating for m, p in zip(members, listed, strict=True) if p.rating}
        )
        audit(Act.ROSTER_IMPORTED, league, by, detail=_("Players: %d") % len(set(members)))


def _start_ratings(league: League, given: Mapping[Member, float]) -> None:
    """Not for those with a result here, which a spreadsheet's later rating would count twice."""
    if not given:
        return
    rated = set(league.members.filter(chairs__scores__isnull=False).values_list("pk", flat=True))
    fresh = [member for member in given if member.pk not in rated]
    for member in fresh:
        member.first_rating = given[member]
    save_many(Member, fresh, "first_rating")
    standings.rate(league)


def _seeding(
    before: list[Member], listed: Collection[Member], ranked: Collection[Member]
) -> list[Member]:
    """A list of everyone is the seeding.

    A shorter one adds newcomers at the bottom. Only those whom it ranks move, among their places.
    """
    if all(member in listed or member.left_at for member in before):
        return [*listed, *(member for member in before if member not in listed)]
    known = set(before)
    by_rank = (member for member in ranked if member in known)
    kept = [next(by_rank) if member in ranked else member for member in before]
    return kept + [member for member in listed if member not in known]


def change(member: Member, *, by: User, **values: str) -> Member:
    with locked_league(member.league_id) as league:
        if any(getattr(member, name) != value for name, value in values.items()):
            save(member, **values)
            audit(Act.MEMBER_CHANGED, league, by, member=member)
        return member


def identify(former: Member, member: Member, *, by: User) -> Member:
    """A name from the past results was this member all along."""
    with locked_league(former.league_id) as league:
        if league.members.filter(pk__in=[former.pk, member.pk]).count() < 2:
            raise Invalid(_("Choose another member of this league."))
        if not league.members.get(pk=former.pk).is_from_past:
            raise Conflict("not_from_past", _("Only a name from past results can be joined."))
        if lines.have_met(former, member):
            raise Conflict(
                "have_met", _("These two have played each other, so they are two people.")
            )
        lines.pass_results(former, to=member)
        former.delete()
        standings.rate(league)
        audit(Act.MEMBERS_MERGED, league, by, member=member)
        return league.members.get(pk=member.pk)


def follow_account(user: User, email: str) -> None:
    """Keep the lines and applications under an address with the user who is removing it."""
    Member.objects.filter(email=email, user=None, addressee=None).update(addressee=user)
    for entry in Entry.objects.filter(email=email, state=Entry.State.APPLIED):
        if entry.tournament.entries.filter(email=user.email).exists():
            entries.leave_behind(entry, by=None)
        else:
            save(entry, email=user.email)

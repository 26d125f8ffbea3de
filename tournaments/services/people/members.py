"""Importing and editing a league's roster. Nothing here sends email or creates an account."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core import lists
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.core.rows import save, save_many
from tournaments import phrases
from tournaments.importing import rosters
from tournaments.models import Act, Entry, League, Member
from tournaments.selectors import leagues
from tournaments.selectors.ratings import morning_of
from tournaments.services.core import aliases, former_members, past_dates, roster, standings
from tournaments.services.core.locking import locked_league
from tournaments.services.core.notifications import audit
from tournaments.services.people import entries


def read(source: bytes | str, choices: lists.Choices) -> lists.Roster:
    try:
        if isinstance(source, str):
            return lists.read_text(source, choices)
        return rosters.read(source, choices)
    except lists.Unreadable as error:
        raise Invalid(str(error)) from error


def add(
    league: League, listed: Sequence[lists.Player], *, by: User, rated_on: date | None = None
) -> None:
    """Add or update the listed players, who are in seeding order.

    Importing the same list again adds nobody, and members who have left stay out.
    """
    past_dates.require_past_day(rated_on)
    with locked_league(league.pk):
        before = list(leagues.roster(league))
        members = roster.members_for_list(league, listed)
        ranked = [m for m, one in zip(members, listed, strict=True) if one.rank is not None]
        order = _seeding(before, dict.fromkeys(members), dict.fromkeys(ranked))
        moved = {member: at for at, member in enumerate(order, 1) if member.position != at}
        for member, position in moved.items():
            member.position = position
        save_many(Member, moved, "position")
        pairs = list(zip(members, listed, strict=True))
        is_joined = aliases.add(league, [(m, name) for m, one in pairs for name in one.aliases])
        given = {member: one.rating for member, one in pairs if one.rating}
        _start_ratings(league, given, rated_on)
        if given or is_joined:
            standings.rate(league)
        audit(Act.ROSTER_IMPORTED, league, by, detail=phrases.players(len(set(members))))


def _start_ratings(league: League, given: Mapping[Member, float], day: date | None) -> None:
    """Set the members' first ratings. For one who has a result here, only the date can change."""
    now = timezone.now()
    at = min(morning_of(day + timedelta(days=1), league), now) if day else now
    rated = set(league.members.filter(chairs__scores__isnull=False).values_list("pk", flat=True))
    changed = []
    for member, rating in given.items():
        is_same = rating == member.first_rating
        is_new = member.pk not in rated and not (is_same and member.first_rating_at)
        if is_new or (is_same and day):
            member.first_rating, member.first_rating_at = rating, at
            changed.append(member)
    save_many(Member, changed, "first_rating", "first_rating_at")


def _seeding(
    before: list[Member], listed: Collection[Member], ranked: Collection[Member]
) -> list[Member]:
    """Return the roster's new order.

    A list of all current members replaces the order. A shorter list adds new members at the bottom,
    and reorders the members that it ranks among their existing positions.
    """
    if all(member in listed or member.left_at for member in before):
        return [*listed, *(member for member in before if member not in listed)]
    known = set(before)
    by_rank = (member for member in ranked if member in known)
    kept = [next(by_rank) if member in ranked else member for member in before]
    return kept + [member for member in listed if member not in known]


def change(
    member: Member, *, by: User, other_names: Sequence[str] | None = None, **values: str
) -> Member:
    with locked_league(member.league_id) as league:
        is_renamed = other_names is not None and {*other_names} != {*member.other_names}
        if is_renamed and aliases.replace(league, member, other_names or ()):
            standings.rate(league)
        if is_renamed or any(getattr(member, name) != value for name, value in values.items()):
            save(member, **values)
            audit(Act.MEMBER_CHANGED, league, by, member=member)
        return league.members.get(pk=member.pk)


def keep_apart(former: Member) -> Member:
    """Record that no current member of the same name is this former member."""
    with locked_league(former.league_id) as league:
        league.members.filter(pk=former.pk).update(namesakes_checked_at=timezone.now())
        return former


def identify(former: Member, member: Member, *, by: User) -> Member:
    """Merge a former member from imported results into the member who is the same person."""
    with locked_league(former.league_id) as league:
        if league.members.filter(pk__in=[former.pk, member.pk]).count() < 2:
            raise Invalid(_("Choose another member of this league."))
        if not league.members.get(pk=former.pk).is_from_past:
            raise Conflict(
                "not_from_past", _("Only a player from past results can be linked to a member.")
            )
        if former_members.have_met(former, member):
            raise Conflict(
                "have_met",
                _("These two have played each other, so they cannot be the same person."),
            )
        aliases.join(former, member)
        standings.rate(league)
        audit(Act.MEMBERS_MERGED, league, by, member=member)
        return league.members.get(pk=member.pk)


def follow_account(user: User, email: str) -> None:
    """Keep the members and applications with this address linked to the user who is removing it."""
    Member.objects.filter(email=email, user=None, addressee=None).update(addressee=user)
    for entry in Entry.objects.filter(email=email, state=Entry.State.APPLIED):
        if entry.tournament.entries.filter(email=user.email).exists():
            entries.withdraw_if_open(entry, by=None)
        else:
            save(entry, email=user.email)

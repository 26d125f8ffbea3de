"""Queries about leagues, their seasons, members and entries."""

from collections import defaultdict
from itertools import combinations

from django.db.models import Count, F, Q, QuerySet

from games.models import Terms
from splendor_site.accounts.models import Invitation, User
from tournaments.models import (
    AuditLine,
    Disqualification,
    Entry,
    League,
    Member,
    Round,
    Standing,
    Tournament,
)
from tournaments.stages import OPEN, Stage

LARGEST_HOUSEHOLD = 20


def leagues_of(user: User) -> QuerySet[League]:
    """Return the leagues that the user organizes or is a member of, with their seasons."""
    organized = Q(pk__in=user.leagues_organized.values("pk"))
    joined = Q(pk__in=user.memberships.filter(left_at=None).values("league"))
    leagues = League.objects.filter(organized | joined)
    return leagues.prefetch_related("tournaments__terms").order_by("name", "pk")


def invitations_of(user: User) -> QuerySet[Invitation]:
    invitations = Invitation.objects.open().to(user).filter(entry__isnull=False)
    related = ("inviter", "entry__tournament__terms", "entry__tournament__league")
    return invitations.select_related(*related).order_by("pk")


def organizes(user: User | None, league: League) -> bool:
    return user is not None and league.organizers.filter(pk=user.pk).exists()


def may_see_league(user: User | None, league: League) -> bool:
    if user is None:
        return False
    return user.is_staff or bool(member_of(user, league)) or organizes(user, league)


def is_in_league(user: User | None, league: League) -> bool:
    """Return whether they may see the league, or were entered in person and never asked to join."""
    if user is None:
        return False
    entered = members_of(user).filter(league=league, left_at=None, entries__isnull=False)
    return may_see_league(user, league) or entered.exists()


def may_see_tournament(user: User | None, tournament: Tournament) -> bool:
    if tournament.is_public or may_see_league(user, tournament.league):
        return True
    if user is None:
        return False
    # Players in an in-person season need not accept, so their entry may have no account yet.
    named = entries_of(user).filter(tournament=tournament)
    if named.filter(state__in=[Entry.State.ACTIVE, Entry.State.APPLIED]).exists():
        return True
    return invitations_of(user).filter(entry__tournament=tournament).exists()


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("league", "terms", "ladder")


def seasons_of(league: League, *, is_insider: bool) -> QuerySet[Tournament]:
    own = tournaments().filter(league=league)
    return own if is_insider else own.filter(terms__visibility=Terms.Visibility.PUBLIC)


def private_seasons(league: League) -> QuerySet[Tournament]:
    own = tournaments().filter(league=league).order_by("pk")
    return own.exclude(terms__visibility=Terms.Visibility.PUBLIC)


def open_to(user: User | None) -> QuerySet[Tournament]:
    """Return the public seasons that the user could join by link."""
    taken = Entry.objects.filter(state__in=[Entry.State.ACTIVE, Entry.State.APPLIED])
    is_closing = Q(is_knockout=True) | Q(phase__gt=1) | Q(phase=1, heat=None)
    found = (
        tournaments()
        .filter(terms__visibility=Terms.Visibility.PUBLIC, stage__in=OPEN)
        .exclude(joining=Tournament.Joining.INVITED)
        .exclude(pk__in=Round.objects.filter(is_closing, is_draft=False).values("tournament"))
        .alias(taken=Count("entries", filter=Q(entries__in=taken)))
        .filter(Q(cap=None) | Q(cap__gt=F("taken")))
    )
    if user is None:
        return found
    own = taken & entries_of(user)
    found = found.exclude(pk__in=own.values("tournament"))
    return found.filter(league__admits_bots=True, in_person=False) if user.is_bot else found


def listed() -> QuerySet[League]:
    """Return the public leagues that ask to be on the front page, the largest first."""
    players = Count("members", filter=Q(members__left_at=None))
    asking = League.objects.filter(public=True, listed=True)
    return asking.annotate(players=players).order_by("-players", "pk")


def applications_of(user: User) -> QuerySet[Entry]:
    """Return the user's requests to join that are waiting for an organizer."""
    asking = Entry.objects.filter(state=Entry.State.APPLIED, tournament__stage__in=OPEN)
    own = asking.filter(email__in=user.addresses.values("email"))
    return own.select_related("tournament__terms", "tournament__league")


def applications_to(user: User) -> QuerySet[Tournament]:
    """Return the seasons that the user organizes and that someone has asked to join."""
    run = tournaments().filter(league__organizers=user, stage__in=OPEN)
    return run.filter(entries__state=Entry.State.APPLIED).annotate(asking=Count("entries"))


def unfinished_seasons_of(organizer: User) -> QuerySet[Tournament]:
    run = tournaments().filter(league__organizers=organizer)
    return run.exclude(stage=Stage.SIGNED_OFF).order_by("-pk")


def member_of(user: User | None, league: League) -> Member | None:
    return league.members.filter(user=user, left_at=None).first() if user else None


def entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("member__user", "invitation")


def members_of(user: User) -> QuerySet[Member]:
    """Return the user's `Member` rows in all leagues, including those that they have not accepted.

    A player in an in-person season need not accept, so their row may have only their address.
    """
    by_address = Q(user=None, addressee=None, email__in=user.addresses.values("email"))
    return Member.objects.filter(Q(user=user) | Q(user=None, addressee=user) | by_address)


def entries_of(user: User) -> QuerySet[Entry]:
    """Return the entries that the user holds, was invited to or has applied for."""
    by_address = Q(invitation__account=None, email__in=user.addresses.values("email"))
    unheld = Q(by_address | Q(invitation__account=user), member=None)
    return Entry.objects.filter(Q(member__in=members_of(user)) | unheld)


def entry_of(user: User | None, tournament: Tournament) -> Entry | None:
    """Return the user's entry in this season or, failing that, one that they were invited to."""
    if user is None:
        return None
    here = entries().filter(tournament=tournament)
    offered = Q(invitation__in=Invitation.objects.open().to(user))
    invited = here.filter(Q(pk__in=entries_of(user).filter(tournament=tournament)) | offered)
    return here.filter(member__user=user).first() or invited.first()


def standings(tournament: Tournament) -> QuerySet[Standing]:
    return tournament.standings.select_related("entry__member__user")


def organized_alone(user: User) -> QuerySet[League]:
    others = User.objects.filter(is_active=True).exclude(pk=user.pk)
    return user.leagues_organized.exclude(pk__in=League.objects.filter(organizers__in=others))


def depending_on(user: User) -> list[League]:
    """Return the leagues whose other members would have no organizer without this user."""
    return [league for league in organized_alone(user) if possible_organizers(league, user)]


def possible_organizers(league: League, user: User) -> QuerySet[Member]:
    """Return the other members who could become organizers."""
    others = league.members.filter(left_at=None, user__isnull=False, user__owner=None).exclude(
        user=user
    )
    return others.select_related("user")


def roster(league: League) -> QuerySet[Member]:
    members = league.members.select_related("user")
    return members.order_by(F("position").asc(nulls_last=True), "pk")


def playing(tournament: Tournament) -> QuerySet[Entry]:
    return entries().filter(tournament=tournament, state=Entry.State.ACTIVE)


def disqualified(tournament: Tournament) -> dict[int, bool]:
    """Return whether its results are annulled, for the id of each disqualified entry."""
    found = Disqualification.objects.filter(entry__tournament=tournament)
    return dict(found.values_list("entry", "annuls"))


def households(tournament: Tournament) -> set[frozenset[int]]:
    """Return the pairs of entry ids that share a household, and so should not meet."""
    homes = defaultdict(list)
    housed = playing(tournament).exclude(member__household="")
    for entry, home in housed.values_list("pk", "member__household"):
        homes[str(home).casefold()].append(entry)
    # A very large household is probably a misread roster column, so it is ignored.
    small = (home for home in homes.values() if len(home) <= LARGEST_HOUSEHOLD)
    return {frozenset(pair) for home in small for pair in combinations(home, 2)}


def champions(league: League) -> QuerySet[Standing]:
    winners = Standing.objects.filter(tournament__league=league, rank=1)
    signed_off = winners.filter(tournament__stage=Stage.SIGNED_OFF, entry__disqualification=None)
    related = signed_off.select_related("tournament__terms", "entry__member__user")
    return related.order_by("-tournament__signed_off_at", "position")


def audit(league: League) -> QuerySet[AuditLine]:
    related = ("by", "tournament__terms", "member__user", "table__round")
    return league.audit.select_related(*related).order_by("-pk")

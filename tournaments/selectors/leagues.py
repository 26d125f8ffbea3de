"""Leagues, their tournaments, and who is in them."""

from django.db.models import Q, QuerySet

from games.accounts.models import Invitation, User
from tournaments.models import Entry, League, Standing, Tournament


def leagues_of(user: User) -> QuerySet[League]:
    """Those that the user organizes or plays in, with their tournaments."""
    organized = Q(pk__in=user.leagues_organized.values("pk"))
    joined = Q(pk__in=user.memberships.values("league"))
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
    return user.is_staff or league.members.filter(user=user).exists() or organizes(user, league)


def may_see_tournament(user: User | None, tournament: Tournament) -> bool:
    if tournament.is_public or may_see_league(user, tournament.league):
        return True
    return user is not None and invitations_of(user).filter(entry__tournament=tournament).exists()


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("league", "terms", "ladder")


def entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("member__user", "invitation")


def entry_of(user: User | None, tournament: Tournament) -> Entry | None:
    """The entry that the user holds or, failing that, was invited to."""
    if user is None:
        return None
    here = entries().filter(tournament=tournament)
    invited = here.filter(member=None, email__in=user.addresses.values("email"))
    return here.filter(member__user=user).first() or invited.first()


def standings(tournament: Tournament) -> QuerySet[Standing]:
    return tournament.standings.select_related("entry__member__user")


def depending_on(user: User) -> list[League]:
    """The leagues whose other members would be left without an organizer."""
    return [
        league
        for league in user.leagues_organized.all()
        if league.organizers.count() == 1 and league.members.exclude(user=None).exclude(user=user)
    ]

"""Removing a banned player from every league, and restoring them when the ban is lifted."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from games.models import Terms
from splendor_site.accounts.models import User
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.models import Entry, LadderStep, League
from tournaments.selectors import ladders, leagues
from tournaments.services.core import admission, standings
from tournaments.services.core.locking import locked_entry
from tournaments.services.people import entries, friendlies

Taken = dict[str, Any]


def remove(user: User) -> Taken:
    """Withdraw the user everywhere, and return what `restore` needs.

    The caller holds the locks of all their leagues.
    """
    theirs = leagues.entries_of(user)
    held = theirs.filter(state=Entry.State.ACTIVE, tournament__stage__in=stages.OPEN)
    members = list(user.memberships.filter(left_at=None).values_list("pk", flat=True))
    taken = {"members": members, "entries": [[entry.pk, _rung_of(entry)] for entry in held]}
    for entry in theirs.order_by("pk"):
        entries.withdraw_if_open(entry, by=None, reason=phrases.BANNED)
    for league in leagues.leagues_of(user):
        friendlies.leave_all(league, user)
    user.memberships.filter(left_at=None).update(left_at=timezone.now())
    return taken | _close_to_the_public(user)


def restore(user: User, taken: Taken, banned_at: datetime) -> None:
    """Put the user back into their leagues, their ladders, and seasons that have not started.

    They stay out of a league whose organizer has removed them since the ban.
    """
    user.memberships.filter(pk__in=taken["members"], left_at__lte=banned_at).update(left_at=None)
    League.objects.filter(pk__in=taken["leagues"]).update(public=True)
    Terms.objects.filter(pk__in=taken["terms"]).update(visibility=Terms.Visibility.PUBLIC)
    rungs = dict(taken["entries"])
    for found in Entry.objects.filter(
        pk__in=rungs, member__user=user, member__left_at=None, disqualification=None
    ).order_by("tournament__league"):
        with locked_entry(found, during=stages.ALWAYS) as entry:
            _readmit(entry, rungs[entry.pk])


def _readmit(entry: Entry, rung: int | None) -> None:
    season = entry.tournament
    has_moved_on = season.has_started and season.system.has_rounds
    if entry.is_active or not (entry.member and season.is_open) or has_moved_on:
        return
    was_paused = entry.paused
    admission.admit(season, {entry: entry.member})
    if rung:  # `admit` has treated them as a newcomer: at the bottom, and not paused.
        save(entry.steps.latest("pk"), kind=LadderStep.Kind.RETURN)
        save(entry, paused=was_paused)
        season.standings.filter(entry=entry).delete()
        standings.rank(season)


def _rung_of(entry: Entry) -> int | None:
    season = entry.tournament
    return None if season.system.has_rounds else ladders.rungs(season).get(entry.pk)


def _close_to_the_public(user: User) -> Taken:
    """Make the leagues that only this user organizes private, and return what was changed."""
    alone = list(leagues.organized_alone(user).values_list("pk", flat=True))
    public = League.objects.filter(pk__in=alone, public=True)
    terms = Terms.objects.filter(of_league__in=alone, visibility=Terms.Visibility.PUBLIC)
    taken = {"leagues": [each.pk for each in public], "terms": [each.pk for each in terms]}
    public.update(public=False)
    terms.update(visibility=Terms.Visibility.PRIVATE)
    return taken

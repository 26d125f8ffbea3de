"""A player's holidays, which pause all their clocks as far as each game's terms allow."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import hooks, selectors
from games.clocks import round_cutoffs
from games.clocks import services as clocks
from games.models import Game, Terms
from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.core.timekeeping import Span, gaps

LONGEST, FURTHEST, REMEMBERED = timedelta(days=90), timedelta(days=365), timedelta(days=800)
SHORTEST = timedelta(minutes=1)  # A holiday that is cancelled within this time is not recorded.
MOST = 100


def book(
    user: User, last_day: date, first_day: date | None = None, *, asked_at: datetime | None = None
) -> Span:
    """Book a holiday from now, or from `first_day`, to the end of `last_day`, and return it.

    It is merged with any holiday that it overlaps or touches. For an emailed request that was read
    late, `asked_at` is when it arrived. Raise `Invalid` for bad dates, and `Conflict` if the user
    has too many holidays.
    """
    now = asked_at or timezone.now()
    today = timezone.localdate(now, user.zone)
    if not today <= (first_day or today) <= last_day <= today + FURTHEST:
        raise Invalid(
            _("Choose days between today and a year from now, with the first day before the last.")
        )
    new = Span(
        max(_midnight(user, first_day or today), now), _midnight(user, last_day + timedelta(days=1))
    )
    if new.end - new.start > LONGEST + timedelta(hours=1):
        raise Invalid(_("A holiday can last 90 days at most."))
    with _editing_holidays(user) as holidays:
        for old in [old for old in holidays if old.start <= new.end and new.start <= old.end]:
            holidays.remove(old)
            new = Span(min(old.start, new.start), max(old.end, new.end))
        holidays.append(new)
        if len(holidays) > MOST:
            raise Conflict(
                "too_many_holidays", _("You have too many holidays booked. Cancel one first.")
            )
    return new


def call_off(user: User, start: datetime | None = None) -> None:
    """Cancel the holiday that begins at `start`, or else the current one. Its past part stays."""
    now = timezone.now()
    with _editing_holidays(user) as holidays:
        ahead = (each for each in holidays if each.end > now)
        found = next((h for h in ahead if (h.start == start if start else h.start <= now)), None)
        if found is None:
            raise Conflict("no_holiday", _("That holiday is not booked."))
        holidays.remove(found)
        if now - found.start >= SHORTEST:
            holidays.append(Span(found.start, now))


def shortfalls(user: User, holiday: Span) -> list[tuple[Terms, list[Span]]]:
    """Return the user's terms whose allowance does not cover the holiday, with the gaps."""
    theirs = Q(pk__in=user.seats.filter(game__ended_at=None).values("game__terms"))
    theirs |= Q(pk__in=hooks.league().terms_entered(user))
    ahead = Span(max(holiday.start, timezone.now()), holiday.end)
    every = Terms.objects.filter(theirs).order_by("pk")
    return [(terms, left) for terms in every if (left := gaps(terms.holidays_of(user), ahead))]


def stops_before_the_end(user: User, holiday: Span) -> list[hooks.RoundCutoff]:
    """Return the round cutoffs that stop the user's games before the holiday ends.

    A holiday pauses a clock, but does not postpone the end of a round.
    """
    theirs = Game.objects.filter(seats__player=user, ended_at=None).select_related("terms")
    return round_cutoffs.before(holiday.end, theirs)


def _midnight(user: User, day: date) -> datetime:
    return datetime.combine(day, time(), user.zone).astimezone(UTC)


@contextmanager
def _editing_holidays(user: User) -> Iterator[list[Span]]:
    """Lock the user and yield their holidays to edit. Then save them and update their clocks."""
    with transaction.atomic():
        stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
        holidays = [each for each in stored.holidays if each.end > timezone.now() - REMEMBERED]
        yield holidays
        user.stored_holidays = [[at.isoformat() for at in each] for each in sorted(holidays)]
        user.save(update_fields=["stored_holidays"])
    clocks.update_many(selectors.turns_of(user), may_shorten=True)

"""Booking or ending the holiday that a reply speaks of."""

from datetime import date, datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.days import read_day, read_first_day
from games.presenting import words
from games.refusals import Invalid
from games.replies import Reading
from games.services import holidays


def act(player: User, reading: Reading, arrived_at: datetime) -> str:
    """Says the dates back, so that a misread one is seen."""
    if not reading.away:
        holidays.call_off(player)
        return _("Welcome back. Your clocks run again.")
    asked_at = min(arrived_at, timezone.now())
    today = timezone.localdate(asked_at, player.zone)
    first = None
    if reading.away_from:
        first = _sure(read_first_day(reading.away_from, reading.away, today))
    is_one_day = reading.away == reading.away_from
    last = _sure(first if is_one_day else read_day(reading.away, first or today))
    try:
        booked = holidays.book(player, last, first and max(first, today), asked_at=asked_at)
    except Invalid as refusal:
        said = _("No holiday is booked. We read its last day as %(day)s. %(why)s")
        raise Invalid(said % {"day": date_format(last, "j F Y"), "why": refusal}) from refusal
    with timezone.override(player.zone):
        early = holidays.stops_before_the_end(player, booked)
        said = words.holiday(booked, holidays.shortfalls(player, booked), early)
    last_booked = timezone.localdate(booked.end - timedelta(seconds=1), player.zone)
    if last_booked > last:
        said += " " + _('That includes days that you booked before. Reply "back" when you return.')
    return _("Your last day away is %(day)s. %(said)s") % {
        "day": date_format(last_booked, "l j F"),
        "said": said,
    }


def _sure(day: date | None) -> date:
    if day:
        return day
    raise Invalid(
        _(
            "No holiday is booked, since we cannot be sure which day you mean. "
            'Write it like "away until 14 January".'
        )
    )

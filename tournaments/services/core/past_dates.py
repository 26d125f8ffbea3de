"""Validate the dates of imported games and ratings."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.core.errors import Invalid
from tournaments.importing.results.dates import EARLIEST


def latest() -> date:
    """Return the latest allowed date, which is tomorrow, to allow for time zones further east."""
    return timezone.localdate() + timedelta(days=1)


def require_past_day(day: date | None) -> None:
    if day and not EARLIEST <= day <= latest():
        raise Invalid(_("Give a date from 1990 to today."))

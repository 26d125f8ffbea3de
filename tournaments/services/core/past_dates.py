"""The range of dates that imported games and ratings may have."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.core.errors import Invalid
from tournaments.importing.results.dates import EARLIEST


def latest() -> date:
    """Return tomorrow, since that is already today in time zones further east."""
    return timezone.localdate() + timedelta(days=1)


def require_past_day(day: date | None) -> None:
    if day and not EARLIEST <= day <= latest():
        raise Invalid(_("Enter a date between 1990 and today."))

"""How far from UTC a writer's clock is, by the date on their mail."""

from datetime import timedelta
from email.utils import parsedate_to_datetime

LONGEST_DATE = 100
# In hours. Those off the hour are few, and a made-up one would shift deadlines oddly.
REAL_OFFSETS = {*range(-12, 15), -9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5}
REAL_OFFSETS |= {12.75, 13.75}


def offset_of(date: str) -> timedelta | None:
    """None also for -0000, by which RFC 5322 means that the zone is withheld."""
    try:
        offset = parsedate_to_datetime(date[:LONGEST_DATE]).utcoffset()
    except (ValueError, OverflowError, IndexError):
        return None
    return offset if offset is not None and offset / timedelta(hours=1) in REAL_OFFSETS else None

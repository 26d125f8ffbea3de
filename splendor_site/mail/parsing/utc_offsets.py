"""Read the sender's UTC offset from an email's Date header."""

from datetime import timedelta
from email.utils import parsedate_to_datetime

LONGEST_DATE = 100
# In hours. Those off the hour are few, and a made-up one would shift deadlines oddly.
REAL_OFFSETS = {*range(-12, 15), -9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5}
REAL_OFFSETS |= {12.75, 13.75}


def offset_of(date: str) -> timedelta | None:
    """Return the offset, or None if it is invalid or is -0000, which means unknown (RFC 5322)."""
    try:
        offset = parsedate_to_datetime(date[:LONGEST_DATE]).utcoffset()
    except (ValueError, OverflowError, IndexError):
        return None
    return offset if offset is not None and offset / timedelta(hours=1) in REAL_OFFSETS else None

"""Detect the start of a signature that has no "-- " separator."""

import re

from games.replies.parsing import courtesy
from games.replies.parsing.quote_markers import DEVICE

SIGN_OFF = re.compile(
    r"(?:(?:Best|Kind|Warm|Many) )?(?:[Rr]egards|[Ww]ishes|[Tt]hanks|Cheers|Best|Yours|Sincerely)"
    r"(?:,.{0,20})?$|[-_=]{2}"
)
CONTACT = re.compile(r"(?:[0-9][ ()./-]{0,2}){7}|\w@\w|www\.|https?://")
DATE = re.compile(r"\b20[0-9]{2}-[01][0-9]-|[./]20[0-9]{2}\b")
BANNER = re.compile(r"(?i)\b(?:external|caution|warning|attention|notice|sender)\b")
OPENS_CHAT = re.compile(
    rf"(?i)(?:{courtesy.OPENER}|{courtesy.COURTESY}|good|nice|great|sorry|oh|wow|ouch|no|my|edit)\b"
)
POSTSCRIPT = re.compile(r"(?i)^p\.? ?p?s\b[.:, ]*")
JOINTS = {"of", "and", "&", "|", "-", "de", "van", "von", "der", "la", "for", "the"}
LONGEST_NAME = 6


def is_name(line: str) -> bool:
    """Return whether the line looks like the name of a person, a company or a street."""
    words = [word for word in line.lstrip("-~\u2013\u2014 ").split() if word not in JOINTS]
    is_titled = all(word[0].isupper() or word[0].isdigit() for word in words)
    is_prose = line.endswith((",", ":", "!", "?")) or OPENS_CHAT.match(line) or BANNER.search(line)
    return 0 < len(words) <= LONGEST_NAME and is_titled and words[0][0].isalpha() and not is_prose


def has_contact(line: str) -> bool:
    return bool(CONTACT.search(DATE.sub("", line[:400]))) and not BANNER.search(line[:400])


def may_begin(line: str) -> bool:
    return bool(DEVICE.match(line) or SIGN_OFF.match(line) or is_name(line) or has_contact(line))

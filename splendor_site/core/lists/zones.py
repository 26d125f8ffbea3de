"""Reading a time zone as people write it."""

import re
from functools import cache

from splendor_site.core.text import fold, time_zones

# "EST" means New York's time, even in July. IST and CST are ambiguous, and so are left out.
SPOKEN = {
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest mez mesz centraleuropean",
    "Europe/Athens": "eet eest",
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "UTC": "gmt z",
}
OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?00)?")


def zone_in(text: str) -> str:
    """Return the tz database name for a city, abbreviation or offset, or "" if it is unknown."""
    key = _key(text[:80].replace("\N{MINUS SIGN}", "-"))
    if offset := OFFSET.fullmatch(key):  # These zones have their signs the other way round.
        key = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return _known().get(key) or _known().get(re.sub("(?:standard)?time$", "", key), "")


def _key(text: str) -> str:
    return re.sub(r"[ _]", "", fold(text))


@cache
def _known() -> dict[str, str]:
    names = sorted(time_zones(), reverse=True)
    cities = {_key(name.rpartition("/")[2]): name for name in names if not name.startswith("Etc/")}
    spoken = {word: name for name, words in SPOKEN.items() for word in words.split()}
    return cities | {_key(name): name for name in names} | spoken

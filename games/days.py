"""Reading a day as people write it in a mail. Pure."""

import re
from calendar import month_name
from contextlib import suppress
from datetime import date, timedelta

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = [name.lower() for name in month_name[1:]]
FILLERS = {"the", "of", "st", "nd", "rd", "th"}


def read_day(text: str, today: date) -> date | None:
    """None unless it can mean only one day. Without a year, that is the next such day."""
    words = [
        word for word in re.findall(r"[0-9]+|[^\W\d]+", text[:80].lower()) if word not in FILLERS
    ]
    numbers = [int(word) for word in words if word.isascii() and word.isdigit()]
    months, weekdays = _named(words, MONTHS), _named(words, WEEKDAYS)
    if words == ["tomorrow"]:
        return today + timedelta(days=1)
    if len(numbers) + len(months) + len(weekdays) != len(words):
        return None
    if len(words) == len(weekdays) == 1:
        return today + timedelta(days=(weekdays[0] - today.weekday() - 1) % 7 + 1)
    meant = {day for parts in _readings(numbers, months) if (day := _day(*parts, today=today))}
    meant = {day for day in meant if weekdays in ([], [day.weekday()])}
    return meant.pop() if len(meant) == 1 else None


def _named(words: list[str], names: list[str] | tuple[str, ...]) -> list[int]:
    return [at for w in words for at, name in enumerate(names) if len(w) > 2 and name.startswith(w)]


def _readings(numbers: list[int], months: list[int]) -> list[tuple[int, int, int]]:
    """Each a year, or 0 for none, with a month and a day."""
    match months, numbers:
        case [month], [day, *year] if len(year) < 2:
            return [(sum(year), month + 1, day)]
        case [], [year, month, day] if year > 99:
            return [(year, month, day)]
        case [], [one, other, *year] if len(year) < 2:
            return [(sum(year), one, other), (sum(year), other, one)]
    return []


def _day(year: int, month: int, day: int, *, today: date) -> date | None:
    with suppress(ValueError, OverflowError):
        if year:
            return date(year + 2000 * (year < 100), month, day)
        return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    return None

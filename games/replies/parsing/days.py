"""Read a day, or a range of days, as people write it in an email. Pure."""

import re
from calendar import month_name
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MONTHS = [name.lower() for name in month_name[1:]]
NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten"
COUNTS = {"a": 1} | {word: count for count, word in enumerate(NUMBERS.split("|"), 1)}
UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
}
NAMED_DAYS = {
    "day before yesterday": -2,
    "yesterday": -1,
    "last night": -1,
    "tomorrow": 1,
    "day after tomorrow": 2,
} | dict.fromkeys(["now", "today", "tonight", "morning", "afternoon", "evening"], 0)

# Patterns for finding a day in a longer text.
WEEKDAY = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in WEEKDAYS)}|tues|weds|thurs?)"
MONTH = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)"
TIME_OF_DAY = "(?:morning|afternoon|evening|night|lunchtime|noon)"
DAY_WORD = (
    rf"(?:[0-9]+(?:st|nd|rd|th)?|{WEEKDAY}|{MONTH}|today|tonight|tomorrow|next|weekend"
    rf"|(?:{'|'.join(UNITS)})s?)\b"
)
FILLER = "(?:the|of|st|nd|rd|th|on|this|coming|for|inclusive|included|all|whole|rest|over|during)"

DAY = timedelta(days=1)


def read_day(text: str, today: date, start: date | None = None) -> date | None:
    """Return the day that the text names, or None unless it can mean only one.

    A weekday, or a date without a year, is the first such day from `start`, or else from today.
    """
    words, start = _words(text), start or today
    if (weekday := _weekday(words)) is not None:
        return max(start, today) + relativedelta(days=1, weekday=weekday)
    return _relative_day(words, today) or _only(_dates(words, start))


def read_past_day(text: str, today: date) -> date | None:
    """Like `read_day`, but for a past event. The caller must refuse a future result.

    A date without a year is put in last year only if that makes it at most 120 days ago. A date
    shortly after today is returned as a future date.
    """
    words = _words(text)
    if (weekday := _weekday(words)) is not None:
        return today + relativedelta(days=-6, weekday=weekday)
    start = max(today - 300 * DAY, min(today - 120 * DAY, today.replace(month=1, day=1)))
    dates = _dates(words, today - 20 * DAY if _lacks_month(words) else start)
    likely = {day for day in dates if day < today + 30 * DAY}
    return _relative_day(words, today) or _only(likely or dates)


def read_range(first: str, last: str, today: date) -> tuple[date, date] | None:
    """Return the first and the last day, or None if either is unclear. Either may be past.

    `last` is a day, or "for" and a length. Without `first` the range starts today, unless "for"
    is followed by a period or a day, as in "for next week" and "for Friday".
    """
    words = _words(last)
    if not (start := _first_day(first, last, today) if first else today):
        return None
    if length := _length(words):  # Today is partly over, so it does not count.
        return start, start + length - (timedelta() if start == today else DAY)
    end = read_day(last, today, start)
    if last.startswith("for ") and not first:
        return _period(words, today) or ((end, end) if end else None)
    if end and end <= start and words[0] == "next":  # "From next Friday until next Monday"
        end += 7 * DAY
    return (start, end) if end else None


def _first_day(first: str, last: str, today: date) -> date | None:
    words, last_words = _words(first), _words(last)
    if period := _period(words, today):
        return None if _named(words, MONTHS) else period[0]
    if _length(words):  # "For a week until Friday"
        return None
    if _weekday(words) is not None and last.endswith("next week"):
        return read_day(f"next {first}", today)
    if not _lacks_month(words):
        return read_day(first, today, today - 90 * DAY)
    if _named(last_words, MONTHS) and (end := read_day(last, today, today - 90 * DAY)):
        return _only(_dates(words, end - relativedelta(months=1) + DAY))  # "4 to 10 January"
    recent = read_day(first, today, today - 14 * DAY)
    end = read_day(last, today, recent) if _lacks_month(last_words) else None
    return recent if end and end >= today else read_day(first, today)


def _words(text: str) -> list[str]:
    words = re.findall(r"[0-9]+|[^\W\d]+", text[:80].lower())
    words = [word for word in words if not re.fullmatch(FILLER, word)]
    if " ".join(words) in NAMED_DAYS:
        return words
    return [word for word in words if not re.fullmatch(TIME_OF_DAY, word)]


def _relative_day(words: list[str], today: date) -> date | None:
    """A day that is named by its distance from today. "Next Monday" is that of next week."""
    if (offset := NAMED_DAYS.get(" ".join(words))) is not None:
        return today + offset * DAY
    if len(weekdays := _named(words, WEEKDAYS)) == 1:
        in_this_week = today + (weekdays[0] - today.weekday()) * DAY
        match [word for word in words if _weekday([word]) is None]:
            case ["next"] | ["next", "week"]:
                return in_this_week + 7 * DAY
            case ["last", "week"]:
                return in_this_week - 7 * DAY
            case ["last"]:
                return today + relativedelta(days=-7, weekday=weekdays[0])
    match words:
        case ["end", *rest] if period := _period(rest, today):
            return period[1]
        case [*rest, "ago"] if length := _length(rest):
            return today - length
    return today + length if (length := _length(words)) else None


def _length(words: list[str]) -> relativedelta | None:
    match words:
        case [count, unit] | ["next", count, unit] if unit.removesuffix("s") in UNITS:
            times = int(count) if re.fullmatch("[0-9]{1,3}", count) else COUNTS.get(count, 0)
            return UNITS[unit.removesuffix("s")] * times
    return None


def _period(words: list[str], today: date) -> tuple[date, date] | None:
    """The first and last day of this or the next week, weekend or month, or of a named month."""
    ahead = int(words[:1] == ["next"])
    sunday = today + relativedelta(weeks=ahead, weekday=6)
    match words[ahead:]:
        case ["week"]:
            return sunday - 6 * DAY, sunday
        case ["weekend"]:
            return sunday - DAY, sunday
        case ["month"]:
            months = ahead
        case [_] if named := _named(words, MONTHS):
            months = (named[0] + 1 - today.month) % 12
        case _:
            return None
    first = today + relativedelta(months=months, day=1)
    return first, first + relativedelta(day=31)


def _dates(words: list[str], start: date) -> set[date]:
    """Each date that the words can mean. One without a year is the first such from `start`."""
    numbers = [int(word) for word in words if word.isascii() and word.isdigit()]
    months, weekdays = _named(words, MONTHS), _named(words, WEEKDAYS)
    if len(numbers) + len(months) + len(weekdays) != len(words):
        return set()
    match months, numbers:
        case [month], [day, *year] if len(year) < 2:
            found = [_date(start, day, month + 1, *year)]
        case [], [day]:
            found = [_date(start, day)]
        case [], [full_year, month, day] if full_year > 99:
            found = [_date(start, day, month, full_year)]
        case [], [one, other, *year] if len(year) < 2:
            found = [_date(start, one, other, *year), _date(start, other, one, *year)]
        case _:
            found = []
    return {day for day in found if day and weekdays in ([], [day.weekday()])}


def _date(start: date, day: int, month: int | None = None, year: int = 0) -> date | None:
    if year and month:
        with suppress(ValueError, OverflowError):
            found = date(year + 2000 if year < 100 else year, month, day)
            return found if 1900 < found.year < 9000 else None  # Leaves room to add a length.
        return None
    following = (start + count * DAY for count in range(366))
    return next(
        (each for each in following if each.day == day and month in (None, each.month)), None
    )


def _lacks_month(words: list[str]) -> bool:
    """Whether the words are a day's number alone, perhaps with its weekday."""
    rest = [word for word in words if _weekday([word]) is None]
    return len(rest) == 1 and rest[0].isdigit()


def _weekday(words: list[str]) -> int | None:
    return next(iter(_named(words, WEEKDAYS)), None) if len(words) == 1 else None


def _named(words: list[str], names: list[str]) -> list[int]:
    stems = [word.removesuffix("s") for word in words if len(word.removesuffix("s")) > 2]
    return [at for stem in stems for at, name in enumerate(names) if name.startswith(stem)]


def _only(days: set[date]) -> date | None:
    return next(iter(days)) if len(days) == 1 else None

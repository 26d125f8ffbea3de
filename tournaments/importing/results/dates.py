"""Parse a column of dates, and infer from its rows whether the day or the month comes first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from splendor_site.core.i18n import gettext as _
from splendor_site.core.lists.cleaning import quote
from splendor_site.core.text import fold
from tournaments.importing.results.values import BadRow

DAY_FIRST, MONTH_FIRST = ORDERS = ("day_first", "month_first")
EARLIEST, EXCELS_ZERO = date(1990, 1, 1), date(1899, 12, 30)
TIME = re.compile(r"(?:[ ,]+(?:at |um )?|(?<=[0-9])t)[0-9]{1,2}:[0-9]{2}.*")
SERIAL = re.compile(r"([3-6][0-9]{4})(?:[.,][0-9]+)?")
YEAR_FIRST = re.compile(r"([0-9]{4})\D{1,2}([0-9]{1,2})\D{1,2}([0-9]{1,2})(?![0-9])")
YEAR_LAST = re.compile(
    r"(?:[a-z]+[.,]* )?([0-9]{1,2})[-./ ]+([0-9]{1,2})[-./ ]+([0-9]{4}|[0-9]{2})(?![-0-9])"
)
DOTTED = re.compile(r"[0-9]\. ?[0-9]{1,2}\.")
# Two defaults that differ in every part. If parsing with each gives different dates, the text lacks
# a part.
FILLERS = datetime(2000, 1, 1), datetime(2004, 3, 2)  # noqa: DTZ001


class _Words(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de", "del", "le", "er", "the", "den"]
    MONTHS = [
        tuple(names.split())  # type: ignore[misc]
        for names in (
            "jan january januar janvier janv enero ene gennaio januari janeiro",
            "feb february februar fevrier fevr febrero febbraio februari fevereiro",
            "mar march marz mrz mars marzo maart marco",
            "apr april avril avr abril abr aprile",
            "may mai mayo maggio mei maio maj",
            "jun june juni juin junio giugno junho",
            "jul july juli juillet juil julio luglio julho",
            "aug august aout agosto ago augustus augusti",
            "sep sept september septembre septiembre settembre setembro",
            "oct october okt oktober octobre octubre ottobre outubro",
            "nov november novembre noviembre novembro",
            "dec december dez dezember decembre diciembre dic dicembre dezembro",
        )
    ]


_words = _Words()
_parser = parser.parser(_words)


def readings(cell: str) -> dict[str, date]:
    """Return the cell's date under each order that fits, or {} if it is not a date."""
    return _readings(TIME.sub("", fold(cell[:80])))


def is_ambiguous(cell: str) -> bool:
    return len({*readings(cell).values()}) > 1


def order_of(cells: Iterable[str]) -> str:
    """Return the order that these dates prove, or "". Dates with dots are taken as day first."""
    dated = [cell for cell in dict.fromkeys(cells) if readings(cell)]
    either = [cell for cell in dated if len(readings(cell)) > 1]
    fitting = [order for order in ORDERS if all(order in readings(cell) for cell in dated)]
    if any(DOTTED.search(cell[:20]) for cell in either if is_ambiguous(cell)):
        return DAY_FIRST if DAY_FIRST in fitting else ""
    if len(fitting) != 1:
        return ""
    [order], [other] = fitting, {*ORDERS} - {*fitting}
    is_one_stray = len(dated) - len(either) == 1
    is_scrambling = _in_time_order(either, other) and not _in_time_order(either, order)
    return order if _in_time_order(dated, order) or not (is_one_stray or is_scrambling) else ""


def read(cell: str, order: str, today: date) -> date | None:
    """Returns None if the date depends on an order that is not known. Raises BadRow."""
    if not cell:
        raise BadRow(_("The date is missing."))
    if not (found := readings(cell)):
        raise BadRow(_("%s is not a date with a day, a month and a year.") % quote(cell))
    if not order and is_ambiguous(cell):
        return None
    if (day := found.get(order) or next(iter(found.values()))) > today:
        raise BadRow(_("%s is in the future.") % quote(cell))
    if day < EARLIEST:
        raise BadRow(_("%s is before 1990.") % quote(cell))
    return day


def _in_time_order(cells: list[str], order: str) -> bool:
    days = [readings(cell)[order] for cell in cells]
    return days in (sorted(days), sorted(days, reverse=True))


@lru_cache(maxsize=10_000)
def _readings(text: str) -> dict[str, date]:
    found = {}
    with suppress(ValueError, OverflowError):
        if serial := SERIAL.fullmatch(text):
            return dict.fromkeys(ORDERS, EXCELS_ZERO + timedelta(int(serial[1])))
        if numbers := YEAR_FIRST.match(text):
            return dict.fromkeys(ORDERS, date(*map(int, numbers.groups())))
        if not (numbers := YEAR_LAST.match(text)):
            text = re.sub(r"(?<=[0-9])\.(?= |$)", "", text)  # As in "5. Januar".
            days = {_parser.parse(text, default=each, ignoretz=True).date() for each in FILLERS}
            is_whole = len(days) == 1 and re.search(r"[a-z]{3}|[0-9]{8}", text)
            return dict.fromkeys(ORDERS, days.pop()) if is_whole else {}
        one, other, year = map(int, numbers.groups())
        for order, month, day in (DAY_FIRST, other, one), (MONTH_FIRST, one, other):
            with suppress(ValueError):
                found[order] = date(_words.convertyear(year, year > 99), month, day)
    return found

"""Read a game that a player reports in a line of email. Pure."""

import re
from datetime import date
from typing import NamedTuple

from games.replies.parsing.days import MONTH, NUMBERS, TIME_OF_DAY, WEEKDAY, read_past_day
from games.rules.limits import WINNING_POINTS
from splendor_site.core.i18n import gettext as _

LINK = re.compile(r"<?(https?://[^\s<>]+)>?")
TO = r" ?(?:[-\u2013\u2014:]|to(?: my| his| her| their)?|vs?\.?) ?"
FIGURES = rf"\b[0-9]{{1,2}}(?:(?:{TO}[0-9]{{1,2}})+| (?:each|all))\b"
NUMERIC_DATE = re.compile(
    r"(?i)\b(?:on )?([0-9]{4}(?:[-/.][0-9]{1,2}){2}|(?:[0-9]{1,2}[-/.]){2}[0-9]{4}"
    r"|(?:[0-9]{1,2}[/.]){2}[0-9]{2}|(?<=on )[0-9]{1,2}(?:[-/.][0-9]{1,2}){1,2})\b"
)
CARDS_AFTER = re.compile(rf"(?i)\bcards?(?: counts?)?(?: were)?[:=]? ?({FIGURES})")
CARDS_BEFORE = re.compile(
    rf"(?i)({FIGURES}|\b[0-9]{{1,2}}) (?:(?:on|in) )?cards\b( each|{TO}[0-9]+)?"
)
SCORES = re.compile(rf"(?i)({FIGURES})|\b([0-9]{{1,2}} (?:points|prestige){TO}[0-9]{{1,2}})\b")
NTH = r"[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = (
    rf"(?:(?:the )?{NTH} ?(?:of )?{MONTH}|{MONTH}\.? (?:the )?{NTH}\b(?! (?:of )?{MONTH}\b))"
    rf"(?:,? [0-9]{{4}})?|(?:the )?[0-9]{{1,2}}(?:st|nd|rd|th)|the {NTH}"
)
DAY = re.compile(
    rf"(?i)\b(?:on )?((?:(?:last )?{WEEKDAY},? )?(?:{DATE})"
    rf"|(?:last week,? (?:on )?|last |this |next |(?<=on )|(?=\w+day\b)){WEEKDAY}"
    r"(?: last(?: week)?)?|(?:the day before )?yesterday|today|tonight|tomorrow"
    rf"|(?:last|this) (?:{TIME_OF_DAY}|week\w*)"
    rf"|(?:[0-9]+|an?|{NUMBERS}) \w+ ago)(?: {TIME_OF_DAY})?\b"
)
ASIDES = re.compile(
    r"(?i)\b(?:(?:at|on|in) (?:the )?(?:club|pub|home|person|bga|board game arena)|online"
    r"|face to face|on (?:fewer )?cards|on (?:the )?tie-?break|points|prestige|(?:final )?scores?"
    r"(?: was| were)?|played|just|thanks|thank you|cheers|good game|gg)\b"
    r"|[()\[\]!]| [-\u2013\u2014] "
)
LOOSE_ENDS = re.compile(r"(?i)^[ ,.:;-]+|(?:[ ,.:;]|\b(?:with|by|at|and|on)\b(?=[ ,.:;]|$))+$")
TIE = r"(?:drew|tied|(?:it was )?(?:a )?(?:draw|tie))"
RESULTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        rf"(?P<tied>(?:(?!\b(?:beat|defeated|won|lost)).)*?) ?\b{TIE}"
        r"(?:(?: with| against| between| vs\.?|(?<=tied)(?! and)) (?P<others>.+?))?"
        r"(?:,? (?:and (?:we )?beat|ahead of) (?P<losers>.+))?",
        r"(?P<winners>.*?) ?\b(?:beat|defeated|won (?:against|over|vs?\.?)) (?P<losers>.+)",
        r"(?P<losers>.*?) ?\b(?:lost (?:to|against|vs?\.?)|was beaten by) (?P<winners>.+)",
    ]
]
AND = re.compile(r"(?i) ?[,&] ?(?:and )?| and ")
ME = {"", "i", "me", "myself", "we"}


class UnclearReport(ValueError):
    """The report cannot be understood. The message tells the player what to write instead."""


class Player(NamedTuple):
    name: str  # Empty for the reporter.
    prestige: int | None = None
    cards: int | None = None


class ParsedReport(NamedTuple):
    players: list[Player]  # The winner first.
    day: date
    link: str = ""
    tied: int = 0  # How many players share first place, if the report says that it was a tie.


def parse(text: str, today: date) -> ParsedReport:
    """Parse a report. Raises `UnclearReport` if it is ambiguous, or its day is in the future."""
    text, link = _take(LINK, text)
    text, numeric_date = _take(NUMERIC_DATE, text)
    text, cards = _take_cards(text)
    text, scores = _take(SCORES, text)
    text, when = _take(DAY, text)
    day = _day(f"{when} {numeric_date}".strip(), today)
    if extra := re.search("[0-9]+[-/:][0-9]+", text):
        raise UnclearReport(
            _('We did not understand "%s". Write it like "15-11 cards 12-14 on 3 May".') % extra[0]
        )
    winners, losers, is_tie = _sides(text)
    count = len(winners) + len(losers)
    prestige, counts = _numbers(scores, count), _numbers(cards, count)
    if cards and not scores and "" in losers:
        raise UnclearReport(_("Add the scores too, in the same order as the cards."))
    players = _ranked(winners, losers, list(zip(prestige, counts, strict=True)))
    return ParsedReport(players, day, link.rstrip(".,)"), len(winners) if is_tie else 0)


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """Return the text without the first match, and what that match captured."""
    found = pattern.search(text)
    captured = " ".join(filter(None, found.groups())) if found else ""
    return " ".join(pattern.sub(" ", text, count=1).split()), captured


def _take_cards(text: str) -> tuple[str, str]:
    """Return the text without the card counts, and those counts.

    In "15-11 cards 12-14" they follow the word, unless the first pair cannot be the scores.
    """
    is_after = bool(CARDS_AFTER.search(text))
    if both := re.search(rf"(?i)(with )?({FIGURES}) cards ({FIGURES})", text):
        before, after = (max(map(int, re.findall("[0-9]+", each))) for each in both.groups()[1:])
        is_after = not (both[1] or before < WINNING_POINTS <= after)
    return _take(CARDS_AFTER if is_after else CARDS_BEFORE, text)


def _day(text: str, today: date) -> date:
    if not (day := read_past_day(text, today) if text else today):
        raise UnclearReport(_('Which day do you mean? Write it like "on 14 January".'))
    if day > today:
        raise UnclearReport(
            _(
                "That day is in the future. Which day do you mean? Add the year if it was an "
                "earlier one."
            )
        )
    return day


def _sides(text: str) -> tuple[list[str], list[str], bool]:
    """Return the winners' names, the losers' names, and whether the winners tied."""
    text = LOOSE_ENDS.sub("", " ".join(ASIDES.sub(" ", text).split()))
    found = next(filter(None, (pattern.fullmatch(text) for pattern in RESULTS)), None)
    sides = {
        side: [LOOSE_ENDS.sub("", name) for name in AND.split(LOOSE_ENDS.sub("", names))]
        for side, names in (found.groupdict() if found else {}).items()
        if names is not None
    }
    sides = {side: ["" if n.lower() in ME else n for n in names] for side, names in sides.items()}
    winners = sides.get("winners") or sides.get("tied", []) + sides.get("others", [])
    if "tied" in sides:  # "A draw between Ada and me" names the reporter twice.
        winners = list(dict.fromkeys(winners))
    if len(winners) < (2 if "tied" in sides else 1):
        raise UnclearReport(
            _('Who won? Write it like "report: I beat Ada 15-11", "I lost to" or "I drew with".')
        )
    return winners, sides.get("losers", []), "tied" in sides


def _numbers(text: str, count: int) -> list[int | None]:
    numbers: list[int | None] = [int(each) for each in re.findall("[0-9]+", text)]
    if not numbers or re.search("(?i)each|all", text):
        return (numbers[:1] or [None]) * count
    if len(numbers) != count:
        raise UnclearReport(_("Give scores and cards for each player, or leave them out."))
    return numbers


def _ranked(
    winners: list[str], losers: list[str], figures: list[tuple[int | None, int | None]]
) -> list[Player]:
    """Pair the players with their figures, and return them with the winner first.

    The figures may start with the winner's or the reporter's. Raises UnclearReport if no order
    makes the stated winner win.
    """

    def merit(player: Player) -> tuple[int, int]:
        return player.prestige or 0, -(player.cards or 0) if player.prestige is not None else 0

    names = winners + losers
    orders = [names, sorted(names, key=bool)]
    if len(names) == 2 and figures[0][0] != figures[1][0]:
        orders.append(names[::-1])
    for order in orders:
        players = [Player(name, *each) for name, each in zip(order, figures, strict=True)]
        ranked = sorted(players, key=lambda each: (merit(each), each.name in winners), reverse=True)
        if {each.name for each in ranked[: len(winners)]} == set(winners):
            return ranked
    raise UnclearReport(_("Who won? Most prestige wins, and then fewest cards."))

"""Find a request for a holiday in a sentence. `games.replies.parsing.days` reads its days later."""

import re
from typing import NamedTuple

from games.replies.parsing import courtesy
from games.replies.parsing.days import DAY_WORD, FILLER, MONTH, NUMBERS, TIME_OF_DAY, WEEKDAY

I_AM = r"(?:i|we)(?:'?m|'re| am| are|'ll be| will be)"
AWAY = (
    r"(?:(?:going |off )?(?:away|on (?:holiday|vacation|leave)|travell?ing|out of town|abroad"
    r"|offline|unavailable)|(?:holiday|vacation)(?=:? (?:from|until|till|[0-9])))"
)
PAUSE = (
    r"(?:(?:can|could|would|will) you (?:please )?)?"
    r"(?:(?:pause|freeze|suspend)(?: me| (?:all )?(?:my|the) (?:games?|clocks?))?"
    r"|stop my clocks?|put (?:me on holiday|my games on hold))"
)
ASIDE = r"(?:also|btw|fyi|note|and|but|sorry|(?:just )?(?:so|to let) you know(?: that)?)"
OPENING = rf"(?:{ASIDE}\b[,:]? )?(?:(?:{I_AM} |be )?{AWAY}|{PAUSE})"
PLACE = (  # "In Spain" or "for work", but not "in early April" or "for most of next week".
    r" (?:in|at|on|for|with|to) (?:(?:a|the|my) )?"
    rf"(?!{DAY_WORD}|(?:{FILLER}|{NUMBERS}|a)\b)\w+(?! (?:of|{MONTH})\b)"
)
REQUEST = re.compile(rf"{OPENING}(?:{PLACE})?[,:]? (?P<days>.+?)(?:,? please)?\??")
ABSENCE = re.compile(rf"(?i)\b{OPENING}\b")

DAYS_ONLY = rf"(?:(?:{DAY_WORD}|(?:{FILLER}|{NUMBERS}|{TIME_OF_DAY}|a)\b)[ ,./-]*){{1,8}}"
UNTIL = r"(?:(?:up )?(?:until|untill|till|'?til|to)|through(?: to)?|thru)(?: and including)?:?"
FROM = r"(?:from|starting(?: from)?|beginning|as of)"
RANGES = [
    re.compile(pattern)
    for pattern in [
        rf"(?:since .+? )?{UNTIL} (?P<last>.+)",
        rf"(?:{FROM} |(?={DAYS_ONLY}))(?P<first>.+?),? {UNTIL} (?P<last>.+)",
        r"between (?P<first>.+?) and (?P<last>.+)",
        rf"(?P<last>for .+?),? {FROM} (?P<first>.+)",
        rf"(?:{FROM} |(?!for )(?={DAYS_ONLY}))(?P<first>.+?),? (?P<last>for .+)",
        rf"(?:for |(?={DAYS_ONLY}$)(?![0-9-]{{1,5}}$))(?P<period>.+)",
    ]
]
EXPLANATION = re.compile(
    r"(?:,| (?:so|sorry|because|as|with|visiting|in|at|on business|for (?:work|a wedding))\b)"
    rf"(?!.*\b(?:{DAY_WORD}|(?:if|unless|or|maybe|perhaps|probably|think|not|least)\b)).*"
)
UNCERTAIN = re.compile(r"(?i)\b(?:if|unless|when|maybe|perhaps|think|sure|says?|said)\b[^.!?]*$")

DAYS_FIRST = re.compile(rf"(?i)^((?:from )?{DAYS_ONLY})({I_AM} {AWAY})")
BACK_ON = re.compile(
    rf"(?i)[.,;]? (?:and |but )?(?:{I_AM} )?(?:back|returning) (?:on |in )?(?={DAYS_ONLY})"
)
DASH = rf"(?i)\b({DAY_WORD})%s(?=(?:the )?{DAY_WORD})"
SPACED_DASH, TIGHT_DASH = re.compile(DASH % " [-\u2013] "), re.compile(DASH % " ?[-\u2013] ?")
IS_NO_SINGLE_DATE = re.compile(rf"(?i)\b(?:{MONTH}|{WEEKDAY})\b|[0-9](?:st|nd|rd|th|/)")

# This matches broadly, since a match is only mentioned in the answer and books nothing.
TOPIC = (
    r"\b(?:away|awya|awy|(?<!happy )holidays?|vacation|out of town|offline|back|travell?ing|abroad"
    r"|unavailable|paus(?:e|ed|ing)|freeze|on (?:hold|leave|a trip)|(?:a|short) break|off(?= to)"
    r"|(?:'m|am|be) (?:off|gone|out)|(?:not|won.?t be) (?:around|here|available)|hospital|no moves"
    r"|(?:can.?t|cannot|unable to|(?:won.?t|not) be able to) (?:play|move))\b"
)
TIME = (
    r"\b(?:untill?|till?|from|next|tomorrow|for (?:a|[0-9]|two|three)|on (?:the )?[0-9]|easter"
    rf"|christmas|(?:mon|tues|wednes|thurs|fri|satur|sun)day|week|[0-9]\w{{0,3}} {MONTH}"
    rf"|{MONTH} [0-9]|in {MONTH}\b)"
)
DATED_WISH = re.compile(rf"(?i){TOPIC}.{{0,50}}{TIME}|{TIME}.{{0,30}}\b{I_AM} {AWAY}")
OWN_WISH = re.compile(
    rf"(?i)\b(?:{I_AM}|i (?:may|might) be) {AWAY}|\b(?:pause|freeze|stop) my (?:games?|clocks?)"
    r"|\bmy (?:games?|clocks?) (?:be |on )?(?:paused|hold)|^away [0-9]"
)
ANOTHERS_OR_PAST = re.compile(
    r"(?i)\b(?:was|were|been|your?|he|she|they|is(?! it (?:ok|possible)))\b"
)
POLITE_REQUEST = re.compile(r"(?i)\b(?:can|could|would) you\b|\bthank you\b")


class Absence(NamedTuple):
    """The days as written, in the form that `games.replies.parsing.days.read_range` takes."""

    last: str
    first: str = ""


def absence_in(sentence: str) -> Absence | None:
    # `gist` would drop a final "today" as a courtesy.
    text = courtesy.gist(re.sub(r"(?i)\btoday\b", "tonight", sentence[: courtesy.LONGEST_LINE]))
    if not (request := REQUEST.fullmatch(text)):
        return None
    days = EXPLANATION.sub("", request["days"])
    days = re.sub(r"^next week,? (from .+)", r"\1 next week", days)
    for pattern in RANGES:
        if found := pattern.fullmatch(days):
            parts = found.groupdict()
            return Absence(parts.get("last") or f"for {parts['period']}", parts.get("first", ""))
    return None


def as_one_sentence(line: str) -> str:
    """Reword the requests that splitting a line into sentences would tear apart.

    These are "Next week I'm away", "I'm away. Back on Friday" and "away 4 - 10 January".
    """
    if len(line) > courtesy.LONGEST_LINE or not ABSENCE.search(line):
        return line
    line = line.replace("\u2019", "'")
    line = DAYS_FIRST.sub(lambda found: f"{found[2]} {found[1].strip(' ,')}", line)
    start = found.end() if (found := ABSENCE.search(line)) else 0
    days = line[start:]
    if not re.search(r"(?i)\b(?:untill?|till?)\b", days):
        dash = TIGHT_DASH if IS_NO_SINGLE_DATE.search(days) else SPACED_DASH
        days = dash.sub(r"\1 to ", BACK_ON.sub(" until ", days, count=1), count=1)
    return line[:start] + days


def may_ask_for_time(sentence: str) -> bool:
    """Whether the writer may want a holiday, in words that `absence_in` cannot read."""
    text = POLITE_REQUEST.sub("", sentence.replace("\u2019", "'"))
    return bool(
        OWN_WISH.search(text) or (DATED_WISH.search(text) and not ANOTHERS_OR_PAST.search(text))
    )


def names_no_time(line: str) -> bool:
    """Return whether the line asks for a pause without dates, as "Please pause my games" does."""
    return bool(OWN_WISH.search(line)) and not re.search(rf"(?i){TIME}|\b{DAY_WORD}", line)

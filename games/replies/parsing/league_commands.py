"""Recognize league commands, such as "challenge". The league parses their arguments."""

import re

from games.replies.parsing import courtesy

MOST = 5
CHAT = (
    r"accepted|me\b|you\b|him\b|her\b|them\b|is\b|was\b|of\b|for\b|to\b|the\b|an?\b|anyone|someone"
)
WORDINGS = {
    "challenge": rf"challenge(?::? (?!{CHAT})(?P<rest>[^?]{{1,80}}))?",
    "standings": r"(?:(?:show|send)(?: me)? )?(?:the )?standings\??",
    "pause": "pause(?: me)?",
    "resume": "resume|unpause(?: me)?",
}
# These keep their text as typed, for a link or a reason.
AS_TYPED = re.compile(
    r"(?i)(?:i )?(report(?=$| ?:| .*\b(?:beat|lost|won|drew|draw|tied?)\b)"
    r"|dispute(?=$|[ :,.!]))[ :,.!]*(.*)"
)
TOLD_RESULT = re.compile(
    r"\bI (?:beat|lost to|drew with|tied with) [A-Z]"
    r"|\b(?i:I (?:beat|lost|won|drew|tied)\b(?!.*\b(?:you|last time)\b)).{0,40}\d ?[-\u2013] ?\d"
)


def league_command_in(line: str) -> str:
    """Return the line's league command as "verb arguments", or "" if it has none."""
    if len(line) > courtesy.LONGEST_LINE:
        return ""
    if typed := AS_TYPED.fullmatch(line):
        return f"{typed[1].lower()} {typed[2]}".strip()
    if not re.search("(?i)challenge|standings|pause|resume", line):
        return ""
    for verb, wording in WORDINGS.items():
        if found := re.fullmatch(wording, courtesy.gist(line)):
            return f"{verb} {found.groupdict().get('rest') or ''}".strip()
    return ""


def may_report(line: str) -> bool:
    """Whether the line tells a result, without the word "report"."""
    return bool(TOLD_RESULT.search(line[: courtesy.LONGEST_LINE]))

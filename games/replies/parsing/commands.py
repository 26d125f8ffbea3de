"""Recognize commands other than moves, such as "resign" or "yes", in their usual wordings."""

import re

from games.replies.parsing import courtesy

WORDINGS = {
    "help": "help",
    "board": "board|(?:show|send)(?: me)? the board",
    "resign": "resign(?:ing)?",
    "stop": "stop",
    "digest": "(?:daily )?digest",
    "unsubscribe": "unsubscribe(?: me)?",
    "accept": "accept(?:ed|ing)?(?: the invitation)?|count me in|(?:happy|glad) to (?:accept|play)",
    "decline": "decline[d]?(?: the invitation)?|(?:have to|must) decline|count me out",
    "confirm": "confirm(?:ed|ing)?(?: (?:it|that|(?:the|my) move))?|play it|do it|go ahead",
    "back": "back(?: now| again| early| home)?",
    "no": "no|nope",
}
# These are matched against the whole line, since `courtesy.gist` would strip them as filler.
YES = (
    r"(?:yes|yep|yeah|yup|sure|ok|okay|correct|exactly|right you are|i did|that one|please do"
    r"|that(?:.?s| is| was) (?:it|right|correct|fine|the one|my move|what i (?:meant|want(?:ed)?)))"
)
ANSWERS = {
    "yes": rf"{YES}(?:[,.! ]+(?:{YES}|sorry(?: (?:for|about) (?:the typo|that))?)){{0,2}}",
    "no": r"(?:no,? )?that(?:.?s| is| was) (?:wrong|not right|not correct|incorrect)",
    "accept": r"(?:yes,? )?i(?:.m| am) in",
}
THUMBS_UP = "\U0001f44d"
WANTS_NO_MAIL = re.compile(
    r"(?i)^(?:please )?(?:stop|no more|don.?t send|do not send)\b.{0,25}mail|^(?:please )?remove me"
)


def command_in(line: str) -> str:
    if len(line) > 60:
        return ""
    whole = courtesy.unadorned(line) or ("yes" if line.startswith(THUMBS_UP) else "")
    text = courtesy.gist(line)
    # "Please stop!" is said to an opponent.
    if text == "stop" and not whole.startswith("stop"):
        return ""
    found = [name for name, wording in WORDINGS.items() if re.fullmatch(wording, text)]
    found += [name for name, wording in ANSWERS.items() if re.fullmatch(wording, whole)]
    return found[0] if found else ""


def may_ask_for_no_mail(sentence: str) -> bool:
    return bool(WANTS_NO_MAIL.match(sentence))

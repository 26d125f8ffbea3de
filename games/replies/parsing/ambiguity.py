"""Detect corrections, conditions and other wording that makes a move need confirmation."""

import re

from games.replies.parsing import courtesy, move_lines, signatures
from games.rules.reading import KEYWORDS
from games.rules.tokens import COLOURS
from games.rules.words import CARD_NAMES, COLOUR_NAMES

CORRECTION = re.compile(
    r"\b(?:actually|sorry|oops|whoops|wait|instead|rather|meant?|correction|make (?:that|it)"
    r"|change|edit|update|typo|mistake|second thoughts?|ps|p s)\b|^(?:no|nope|or|else|otherwise)\b"
)
# Words that retract something, whether or not the line says what.
REGRET = re.compile(
    r"^(?:actually|edit|oops|whoops|correction)\b"
    r"|\b(?:instead|i meant?|typo|wrong|ignore|disregard)\b"
)
RETRACTION = re.compile(
    r"(?:scratch|scrap|ignore|cancel|forget|disregard|undo|strike) "
    r"(?:that|it|the above|(?:my|this|the) (?:last )?(?:move|line))\b|never ?mind|\bnvm\b"
    r"|\bno wait\b|\bwait no\b|\b(?:just kidding|jk|only joking)\b|changed? (?:of|my) (?:mind|plan)"
    r"|\b(?:don t|do not|dont) (?:play|do|submit|make)\b|\bnot (?:yet|sure|final|now|really)\b"
    r"|\bh[oa]\w\w on\b|second thoughts?|(?:let me|still) (?:think|decid)|take (?:that|it) back"
    r"|\btoo (?:soon|early)\b|\b(?:check with|ask) me\b|\bnot this\b|\bthe one after\b"
    r"|^(?:or )?(?:no|not|nope|wait|actually|oops|maybe|perhaps|undo|cancel|actually no)$"
)
CONDITION = re.compile(
    r"\b(?:if|unless|provided|providing|assuming|depending|depends|in case|as long as|otherwise"
    r"|only when|when|once|should|failing that|either|else)\b"
)
ANOTHER_TURN = re.compile(
    r"\b(?:next|following|later|future|last|previous|other|another|second) (?:turn|move|go|game)\b"
    r"|\b(?:next|following|last) round\b|\b(?:turn|go|move) after\b|\b(?:turn|game) [0-9]"
)
LATER = re.compile(r"\b(?:next|later|after(?:wards)?|then|tomorrow|eventually|plan(?:ning)?)\b")
OF_THE_GAME = re.compile(
    r"\b(?:cards?|tokens?|gems?|nobles?|bank|deck|afford|legal|allowed|possible|available|gone"
    r"|still there|buys?|reserves?|takes|i can|move|turn)\b"
)
HEDGE = re.compile(r"\b(?:not?|never|n?t|maybe|perhaps|probably|might|would|could|or|but|think)\b")
# Phrases that may adjoin a move without a full stop. Other words may make the move part of a
# sentence.
PLEASANTRY = re.compile(
    r"(?:(?:very|what a|that s a|that was an?|i m|i am|so) )?(?:good|nice|great|lovely|clever|close"
    r"|well|sorry|apologies|oh|wow|ouch|ha|haha|happy|hi|hello|hey|dear|hope|i hope|merry|thanks?"
    r"|cheers|see you|enjoy\w*|congrat\w*|your (?:turn|move|go)|over to|best|all the best|kind"
    r"|love|back)\b"
)
OWN_HEADING = re.compile(
    r"(?:(?:here (?:s|is)|this is|for) )?(?:(?:my|this) (?:move|turn|go)(?: is)?|^move|here (?:goes"
    r"|it is|we go)|(?:i (?:ll|will) |i )?(?:play|do|go with|go for)(?: this| the following)?)$"
)
ASKS_ABOUT_IT = re.compile(r"\b(?:this|these|means?|explain|(?:can|do|may|should|shall) i)\b")
ENDS_OPEN = re.compile(
    r"\b(?:not|never|don.t|won.t|can.t|if|or|else|should|could|would|might|will|to|then|said|wrote)$"
)
LEVEL = re.compile(r"\b(?:level|tier|deck) (?:[1-3]|one|two|three)\b")
# Disclaimers and warnings are full of conditions.
SMALL_PRINT = re.compile(
    r"\b(?:recipients?|addressee|confidential\w*|sender|attachments?|in error|links?|e ?mails?"
    r"|message|printing|unsubscribe)\b"
)
IN_LETTERS = re.compile(r"(?i)\b(?:[1-3][wbgrk]|[wbgrk][ ,/&]+[wbgrk])\b")
THREE_LETTERS = re.compile("[wbgrk]{3}")
OPENS_WITH_A_TIME = re.compile(
    r"(?:next|later|after|afterwards|tomorrow|before)\b(?! (?:all|a long))"
)
PLAIN_COLOURS = {colour.word for colour in COLOURS}
SHORT = 8


def is_correction(line: str) -> bool:
    return bool(CORRECTION.search(" ".join(move_lines.words_in(line))))


def takes_back(line: str) -> bool:
    words = move_lines.words_in(line)
    text = " ".join(words)
    is_plain = RETRACTION.search(text) or REGRET.search(text) or "after all" in text
    return bool(is_plain) and not SMALL_PRINT.search(text)


def corrects_in_talk(said: str) -> bool:
    """Return whether table talk retracts or corrects the move.

    Merely mentioning cards or other turns does not count here.
    """
    words = move_lines.words_in(said)
    text = " ".join(words)
    is_short_retraction = len(words) <= SHORT and RETRACTION.search(text)
    return bool(is_short_retraction or (REGRET.search(text) and _names_a_move(words)))


def casts_doubt(line: str, *, is_signature: bool = False) -> bool:
    """Return whether a line that is not a command makes the reply's move uncertain.

    In a signature, fewer cues count: a colour or a card number alone does not.
    """
    words = move_lines.words_in(line)
    text = " ".join(words)
    if (len(words) <= 12 and RETRACTION.search(text)) or courtesy.TELLING.search(line):
        return not (is_signature and courtesy.TELLING.search(line))
    names_a_move = _names_a_move(words) or bool(IN_LETTERS.search(line[: courtesy.LONGEST_LINE]))
    if THREE_LETTERS.fullmatch(text) and len(set(text)) == 3:
        return not is_signature
    if CORRECTION.search(text) and (names_a_move or {"buy", "reserve", "pass"} & {*words}):
        return True
    if SMALL_PRINT.search(text):
        return False
    if ANOTHER_TURN.search(text) or REGRET.search(text):
        return True
    if signatures.is_name(line):
        return not is_signature and bool(
            PLAIN_COLOURS.issuperset(words) or OPENS_WITH_A_TIME.match(text)
        )
    names_a_move |= len(words) <= SHORT and bool(LEVEL.search(text))
    is_about_it = names_a_move or bool(OF_THE_GAME.search(text))
    if is_about_it and (CONDITION.search(text) or LATER.search(text)):
        return True
    opening = text.removeprefix("but ").removeprefix("only ")
    is_condition = len(words) <= SHORT and (
        CONDITION.match(opening) or OPENS_WITH_A_TIME.match(opening)
    )
    return not is_signature and (names_a_move or bool(is_condition))


def qualifies(sentence: str) -> bool:
    """Return whether a sentence on the same line as a move makes it uncertain.

    Weaker cues count here than in `casts_doubt`.
    """
    text = " ".join(move_lines.words_in(sentence))
    cues = (CORRECTION, CONDITION, LATER, HEDGE)
    is_cue = any(cue.search(text) for cue in cues) and not re.search("sorry (?:for|about)", text)
    return is_cue or casts_doubt(sentence) or any(map(move_lines.is_colour, text.split()))


def leads_in(line: str, *, is_apart: bool = False) -> bool:
    """Return whether this line, above a move, may make it part of a sentence or a question."""
    last = courtesy.last_sentence(line)
    text = " ".join(move_lines.words_in(courtesy.gist(f"{last} ")))
    if last.endswith("?"):
        return bool(ASKS_ABOUT_IT.search(text))
    if last.endswith(":"):
        is_own = not text or OWN_HEADING.search(text)
        return not is_own or any(cue.search(text) for cue in (CONDITION, LATER, HEDGE))
    if is_apart or not re.search(r"[\w,]$", courtesy.SMILEY.sub("!", last)):
        return False
    return bool(ENDS_OPEN.search(last.lower())) or not (
        OWN_HEADING.match(text) or _stands_alone(last, words=1)
    )


def goes_on(line: str) -> bool:
    """Return whether this line, below a move, may continue a sentence that the move begins."""
    return line[:1].islower() and not _stands_alone(line, words=2)


def _stands_alone(line: str, *, words: int) -> bool:
    gist = move_lines.words_in(courtesy.gist(line))
    starts = (" ".join(each).removeprefix("please ") for each in (move_lines.words_in(line), gist))
    is_civil = any(map(PLEASANTRY.match, starts)) or signatures.may_begin(line.rstrip(","))
    is_few = len(gist) <= words and not ASKS_ABOUT_IT.search(" ".join(gist))
    return is_few or is_civil or bool(signatures.BANNER.search(line))


def _names_a_move(words: list[str]) -> bool:
    is_phone = sum(word.isdigit() for word in words) > 2
    return any(
        word in COLOUR_NAMES or (word in CARD_NAMES and not is_phone) for word in words
    ) or any(move_lines.opens_move(words[at:]) for at, w in enumerate(words) if w in KEYWORDS)

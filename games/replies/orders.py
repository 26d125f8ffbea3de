"""What the new lines of one text ask for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from games.replies import phrases
from games.replies.echoes import PASSAGE
from games.replies.markers import DEVICE
from games.replies.quotes import Page
from games.replies.text import fold
from games.rules.reading import ACTIONS, LONGEST_MOVE

COMMANDS = {
    word: word for word in ("help", "board", "resign", "stop", "accept", "decline", "confirm")
} | {"unsubscribe": "stop"}
SAY = re.compile(r"say ?[:\uff1a] ?(.*)", re.IGNORECASE)
PLAN = re.compile(r"plan(?: ?: ?| |$)(.*)", re.IGNORECASE)
PLAN_OPENS = re.compile(rf"(?:{'|'.join(ACTIONS)})\b|(?:cancel|none)$", re.IGNORECASE)
PLAN_JOINTS = ("else", "or", "then", "otherwise")
AWAY = re.compile(r"away until:? (.+)", re.IGNORECASE)
SIGN_OFF = re.compile(
    r"(?:(?:Best|Kind|Warm) )?(?:[Rr]egards|[Ww]ishes|Thanks|Cheers|Best)(?:,.{0,20})?$|[-_=]{2}"
)
# A move next to one of these is part of a sentence.
LEADS_IN = re.compile(r"\b(?:not|never|don.t|won.t|can.t|if|or|else|should|could|would|might|to)$")
LEADS_ON = re.compile(r"(?:if|unless|or|else|otherwise|is|was|would|next|later|before|after)\b")
# Clients wrap plain text at between 70 and 80 columns.
WRAPS_FROM, WRAPS_BY = 70, 80
MOST_JOINED = 20


@dataclass(frozen=True)
class Reading:
    moves: tuple[str, ...] = ()
    unsure: bool = False
    attempt: str = ""
    commands: frozenset[str] = frozenset()
    say: str = ""
    plan: str | None = None
    away: str | None = None
    back: bool = False


def orders_on(page: Page, is_ruled_out: Callable[[str], bool] = lambda line: False) -> Reading:
    """Until the caller settles it, `unsure` and `attempt` are set with or without a move."""
    scan, at = _Scan(page), 0
    while at < len(page.lines) and not page.is_overworked:
        at = scan.read_from(at, is_ruled_out) if page.may_be_new(at) else at + 1
    return replace(scan.found, unsure=scan.found.unsure or page.is_partly_unread)


def _command(line: str) -> str:
    word = fold(phrases.bare(line)[:20])
    return COMMANDS.get(word, "back" if word == "back" else "")


class _Scan:
    """Each step reads from one line, and returns the first line that it has not used."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.found = Reading()

    def read_from(self, at: int, is_ruled_out: Callable[[str], bool]) -> int:
        step = self._step_for(self.page.lines[at])
        return step(at) if step and not is_ruled_out(self.page.lines[at]) else at + 1

    def _step_for(self, line: str) -> Callable[[int], int] | None:
        if SAY.match(line):
            return self._say
        if PLAN.match(line):
            return self._plan
        if AWAY.match(line):
            return self._away
        if _command(line):
            return self._command
        if phrases.is_attempt(line) or phrases.move_in(line):
            return self._move
        return self._second_thought if phrases.is_second_thought(line) else None

    def _doubt(self) -> None:
        self.found = replace(self.found, unsure=True)

    def _second_thought(self, at: int) -> int:
        if self.page.is_new(at):
            self._doubt()
        return at + 1

    def _command(self, at: int) -> int:
        if self.page.is_new(at) and not self._is_wrapped(at):
            word = _command(self.page.lines[at])
            if word == "back":
                self.found = replace(self.found, back=True)
            else:
                self.found = replace(self.found, commands=self.found.commands | {word})
        return at + 1

    def _away(self, at: int) -> int:
        away = AWAY.match(phrases.bare(self.page.lines[at]))
        if away and self.page.is_new(at) and not self._is_wrapped(at):
            self.found = replace(self.found, away=away[1])
        return at + 1

    def _say(self, at: int) -> int:
        if not self.page.is_new(at):
            return at + 1
        stop = at + 1
        while stop < at + MOST_JOINED and self._is_more_talk(stop) and self.page.is_new(stop):
            stop += 1
        said = SAY.sub(r"\1", " ".join(self.page.lines[at:stop]), count=1)
        self.found = replace(self.found, say=f"{self.found.say} {said}".strip())
        return stop

    def _is_more_talk(self, at: int) -> bool:
        line = self.page.line(at)
        if not line or DEVICE.match(line) or SIGN_OFF.match(line):
            return False
        if self.page.line(at - 1).lower() == "say:":
            return True
        if phrases.move_in(line):
            return self._is_wrapped(at) and self.page.line(at + 1)[:1].islower()
        return self._is_wrapped(at) or not self._step_for(line)

    def _plan(self, at: int) -> int:
        if not self.page.is_new(at):
            return at + 1
        text, stop = PLAN.sub(r"\1", self.page.lines[at], count=1), at + 1
        for _ in range(MOST_JOINED):
            following = self._next_written(stop)
            if not (self._is_more_plan(text, following) and self.page.is_new(following)):
                break
            text, stop = f"{text} {self.page.lines[following]}".strip(), following + 1
        if not PLAN_OPENS.match(phrases.bare(text)):
            return at + 1
        self.found = replace(self.found, plan=phrases.bare(text))
        return stop

    def _is_more_plan(self, text: str, at: int) -> bool:
        line = self.page.line(at)
        words, so_far = phrases.words_in(line), phrases.words_in(text[-40:])
        if not words:
            return False
        if not so_far or so_far[-1] in PLAN_JOINTS or text.endswith((",", ";")):
            return words[0] in (*ACTIONS, *PLAN_JOINTS, "cancel", "none") or phrases.is_piece(line)
        is_next_line = bool(self.page.line(at - 1))
        if words[0] in PLAN_JOINTS:
            return is_next_line or words[0] == "else"
        runs_on = is_next_line and phrases.is_piece(words[0]) and line[0] == line[0].lower()
        return runs_on or phrases.is_piece(line)

    def _move(self, at: int) -> int:
        page, pieces = self.page, [at]
        while len(pieces) < MOST_JOINED and self._is_more_move(pieces):
            pieces.append(self._next_written(pieces[-1] + 1))
        stop = pieces[-1] + 1
        if not page.is_new(at, stop):
            return at + 1
        text = " ".join(phrases.bare(page.lines[piece]) for piece in pieces)
        move = phrases.move_in(text)
        # A slip of the player's would not match this much of our mail.
        if not move and (len(pieces) > 1 or len(text) > PASSAGE) and page.echoes.has(at, stop):
            return stop
        if not move or self._is_doubtful(pieces):
            self._doubt()
        if move := move or phrases.move_in(page.lines[at]):
            self.found = replace(self.found, moves=tuple(dict.fromkeys((*self.found.moves, move))))
        elif not self.found.attempt:
            self.found = replace(self.found, attempt=text[:LONGEST_MOVE])
        return stop

    def _is_more_move(self, pieces: list[int]) -> bool:
        at = self._next_written(pieces[-1] + 1)
        line = self.page.line(at)
        so_far = " ".join(self.page.lines[piece] for piece in pieces)
        belongs = phrases.is_piece(line) or phrases.move_in(f"{so_far} {line}")
        if not (line and belongs and self.page.may_be_new(at)):
            return False
        # Ruby may sign her name under a move that has no room for another token.
        if phrases.is_full(so_far) and not phrases.opens_clause(line):
            return line.islower() and self.page.is_new(at)
        # The rest of a move may well follow on as in our mail, so the whole is judged too.
        return self.page.is_new(at) or self.page.is_new(pieces[0], at + 1)

    def _is_doubtful(self, pieces: list[int]) -> bool:
        page, first, stop = self.page, pieces[0], pieces[-1] + 1
        # Either typed over several lines, or a scrap of our mail.
        if len(pieces) > 1 and page.echoes.has(first, stop):
            return True
        for at in pieces[1:]:
            is_loose = page.lines[at][0].isupper() or not page.line(at - 1)
            if is_loose and not phrases.opens_clause(page.lines[at]):
                return True
        if LEADS_IN.search(page.line(first - 1)[-20:].lower()) and page.is_new(first - 1):
            return True
        following = self._next_written(stop)
        text = " ".join(page.lines[at] for at in pieces)
        runs_on = LEADS_ON.match(page.line(stop)) or phrases.may_add_to(text, page.line(following))
        return self._is_wrapped(first) or bool(runs_on and page.is_new(following))

    def _is_wrapped(self, at: int) -> bool:
        """Whether the line may be the end of a sentence that did not fit on the line above."""
        line, above = self.page.lines[at], self.page.line(at - 1)
        first_word = line.partition(" ")[0]
        return (
            line[0].islower()
            and WRAPS_FROM - len(first_word) <= len(above) <= WRAPS_BY
            and (above[-1].isalnum() or above[-1] == ",")
            and self.page.is_new(at - 1)
        )

    def _next_written(self, at: int) -> int:
        """The next line with text, across a small gap."""
        return next((near for near in range(at, at + 4) if self.page.line(near)), at)

"""A mail from the site, and what a person makes of it. They go by its words alone."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property
from typing import Any

from tests.simulation.club.times import NEVER
from tests.support.email_board import has_board

OFFSETS = {"UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "IST": 5.5, "AEST": 10, "AEDT": 11}
OFFSETS |= {"EST": -5, "EDT": -4, "PST": -8, "PDT": -7}
WHEN = r"\w+ (\d+ \w{3})\w*(, \d\d:\d\d) (\w+)"
DUE = rf"(?:Due|, due|Move by|lose on time on|played for you on|time bank ends|ran out) {WHEN}"
BY_SUBJECT = {
    "answer": r"^Re: ",
    "turn": r"^Your turn",
    "reminder": r"^Reminder: your turn",
    "last call": r"^Last call",
    "digest": r"waiting for you$",
    "invitation": r"invites you",
    "unreachable": r"cannot be reached",
    "confirm address": r"^Confirm your email address",
    "alert": r"not being delivered",
    "result": r"result of game",
}
JOINT_ANSWER = r"(?m)^STILL WAITING FOR YOU|^No game is waiting for you"
NOTICES = {"turn", "reminder", "last call", "digest"}


@dataclass(eq=False)
class Letter:
    at: datetime
    to: str
    person: Any  # None for a stranger.
    subject: str
    text: str
    reply_to: str
    headers: dict
    trouble: Any = None  # What kept it from its reader.
    said: str = ""
    is_taken: bool = False  # By the site's mail server, so it counts towards the cap.
    came_back_at: datetime = NEVER

    @property
    def has_arrived(self):
        return self.trouble is None

    @cached_property
    def kind(self):
        return next((k for k, sign in BY_SUBJECT.items() if re.search(sign, self.subject)), "other")

    @property
    def is_joint(self):
        """About no one game: a digest, or the answer to a reply about several."""
        return self.kind == "digest" or bool(re.search(JOINT_ANSWER, self.text))

    @cached_property
    def games(self):
        """Those that it is about."""
        if self.is_joint:
            return list(self._listed)
        return [int(number) for number in re.findall(r"[Gg]ame (\d+)", self.subject)]

    @cached_property
    def deadlines(self):
        """When each game is due, or times out once it is late. A paused game gives no time."""
        texts = dict(self._listed)
        if self.games and not self.is_joint:
            texts[self.games[0]] = self.text.partition("ALSO WAITING FOR YOU")[0]
        found = {game: re.search(DUE, text) for game, text in texts.items()}
        return {game: self._time(*due.groups()) for game, due in found.items() if due}

    @property
    def other_games(self):
        return [game for game in self._listed if game not in self.games]

    @property
    def asks_for_move(self):
        return self.kind in NOTICES or self.is_joint or "no move has been played" in self.text

    @property
    def asks_to_confirm(self):
        return 'Reply "yes", or do it here' in self.text

    def board(self, game):
        """Return the part of the text that has this game's board, or "" if it shows none."""
        text = self._listed[game] if self.is_joint else self.text
        return text if has_board(text) else ""

    def round(self, game):
        """Return the round that it names. An answer names none: its subject is the player's."""
        if self.is_joint:
            return int(re.search(r", round (\d+), ", self._listed[game])[1])
        found = self.kind != "answer" and re.search(r"\(round (\d+), game", self.subject)
        return int(found[1]) if found else None

    def link(self, game=None):
        text = self._listed.get(game, self.text)
        return re.search(r"http://testserver(/\S+)", text)[1]

    def address_for(self, game):
        """Where a move can be mailed to, if anywhere."""
        if self.is_joint and (len(self.games) > 1 or self.kind != "digest"):
            found = re.search(r"mailto:([^?]+)", self._listed[game])
            return found and found[1]
        return self.reply_to

    @cached_property
    def _listed(self):
        pieces = re.split(r"(?m)^(?:- )?Game (\d+) against ", self.text)
        return dict(zip(map(int, pieces[1::2]), pieces[2::2], strict=True))

    def _time(self, day, time, zone):
        offset = timezone(timedelta(hours=OFFSETS[zone]))
        years = (self.at.year + step for step in (-1, 0, 1))
        guesses = [
            datetime.strptime(f"{year} {day}{time}", "%Y %d %b, %H:%M").replace(tzinfo=offset)
            for year in years
        ]
        return min(guesses, key=lambda at: abs(at - self.at)).astimezone(UTC)

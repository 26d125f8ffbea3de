"""A member of the club. They know what has reached their mailbox, and look at it now and then."""

from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tests.simulation.club.times import DAY, HOUR, SECOND

WAKING, HOURS_AWAKE = time(7), 16
SKIPPED_DAYS = 0.1


class Prompt(NamedTuple):
    """What makes them think that a game waits for them."""

    game: int
    link: str
    turn: int | None  # None if the email names no turn.
    letter: Any = None  # None if they found it on their dashboard.

    @property
    def takes_replies(self):
        """Whether its email has both the board and an address for the move."""
        letter = self.letter
        return bool(letter and letter.board(self.game) and letter.address_for(self.game))


@dataclass(eq=False)
class Person:
    name: str
    addresses: list
    zone: ZoneInfo
    looks_a_day: int
    likes_replying: float
    confirms_moves: bool = False
    turn_mail: list = field(default_factory=list)  # Each choice, with when it was made.
    holiday: Any = None  # One in a life, so that none draws on another's allowance.
    holiday_reply: Any = None  # If that is how they booked it.
    came_back_early_at: datetime | None = None
    has_account: bool = False
    responder: Any = None  # A machine that sees each mail as it arrives.

    unread: list = field(default_factory=list)
    prompts: dict = field(default_factory=dict)  # By game.
    links: dict = field(default_factory=dict)  # By game.
    set_aside: dict = field(default_factory=dict)  # By game, a turn that they pay no more heed.

    def receive(self, letter):
        self.unread.append(letter)
        if self.responder:
            self.responder(letter)

    @property
    def takes_no_mail(self):
        return self.turn_mail[-1][1] == "none"

    def is_away(self, now):
        return bool(self.holiday) and self.holiday.start <= now < self.holiday.end

    def plan_day(self, club, day, look):
        morning = datetime.combine(day, WAKING, self.zone)
        if club.dice.random() >= SKIPPED_DAYS:
            part = HOURS_AWAKE * HOUR / self.looks_a_day
            for number in range(self.looks_a_day):
                seconds = part * (number + club.dice.random()) // SECOND
                if (at := morning + seconds * SECOND) > club.now:
                    club.agenda.at(at, look, club, self)
        club.agenda.at(morning + HOURS_AWAKE * HOUR, self.plan_day, club, day + DAY, look)

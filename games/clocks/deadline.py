"""From the stored facts of a turn to its deadline. Pure.

A timeout needs proof: that the player was told, and that they would have been heard. So a fault
that nobody foresaw delays a game, and forfeits nobody. Waits that overlap count once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum, auto
from itertools import chain
from typing import NamedTuple

from splendor_site.core.backoff import Backoff
from splendor_site.core.timekeeping import NO_TIME, Clock, Span, weekends

REMINDER, LAST_CALL = 1, 2
LONGEST_LAST_CALL = timedelta(hours=12)
USUAL = timedelta(seconds=2)  # A mail that takes no longer to leave has held nothing up.
LOOK_AGAIN = Backoff(timedelta(seconds=1), timedelta(hours=1))


class Wait(StrEnum):
    """Why no timeout can come now. Of several, the first is given."""

    PAUSED = auto()
    HOLIDAY = auto()
    UNREACHABLE = auto()
    NOT_TOLD = auto()
    NOT_HEARD = auto()
    WEEKEND = auto()


class Notice(NamedTuple):
    """A mail that the player's own settings call for."""

    owed_at: datetime
    # When it left for good, was no longer needed, or met a fault that is the player's own.
    settled_at: datetime | None = None
    has_failed: bool = False


@dataclass(frozen=True)
class Facts:
    started_at: datetime
    turn: timedelta
    extra: timedelta = NO_TIME
    reserve: timedelta = NO_TIME
    forfeits: bool = True
    quiet_in: tzinfo | None = None
    holidays: Sequence[Span] = ()
    pauses: Sequence[Span] = ()  # Those that are over: outages, a league's, a reply read late.
    paused_at: datetime | None = None
    notices: Sequence[Notice] = ()
    # On a site that sends no email, the clock starts when the player opens the game.
    is_unopened: bool = False
    opened_at: datetime | None = None
    excused_at: datetime | None = None  # The start of the one turn's time for being unreachable.
    is_unreachable: bool = False
    # When the first notice left that is reported as delayed. No word of its arrival will follow,
    # and anyone can write such a report, so it earns one turn's time and no more.
    delayed_at: datetime | None = None
    heard_until: datetime | None = None  # Every reply from before it is read. None if all are.
    is_deaf: bool = False  # Replies are known to lie unread.
    warned: int = 0
    shown: datetime | None = None  # A deadline that the player may rely on.


class Reckoning(NamedTuple):
    deadline: datetime
    waits: Wait | None
    is_up: bool
    is_unreachable: bool
    is_delayed: bool  # It waits for a delayed notice, and so only for a time.
    alarm_at: datetime  # When the same facts will give another answer.
    warnings: list[datetime]  # When each of those that are due fell due.
    warned: int  # Fewer than before, if the clock has been set back past one.
    extra: timedelta  # More than before, if the deadline would otherwise come sooner than shown.
    drawn: timedelta  # From the reserve.


def reckon(facts: Facts, now: datetime) -> Reckoning:
    clock = _clock(facts, now)
    excuse, delay = (_one_turn(facts, clock, at) for at in (facts.excused_at, facts.delayed_at))
    clock = clock._replace(pauses=[*clock.pauses, *excuse, *delay])
    extra, whole = facts.extra, facts.turn + facts.extra + facts.reserve
    if facts.shown and (missing := clock.run_by(facts.shown) - whole) > NO_TIME:
        extra, whole = extra + missing, whole + missing
    deadline = max(clock.shows(whole), facts.shown or facts.started_at)
    marks = [clock.shows(running) for running in _warnings(facts, whole)]
    warnings = [mark for mark in marks if mark <= now]

    open_ended = dict(_open_ended(facts, deadline, now))
    looks = [now + LOOK_AGAIN.after(now - since) for since in open_ended.values()]
    if facts.is_unopened:  # It needs no further look, because opening the game updates the clock.
        open_ended[Wait.NOT_TOLD] = facts.started_at
    rests = dict(_rests(facts, excuse, delay, now))
    reasons = {*open_ended, *(why for why, rest in rests.items() if rest.has(now))}
    is_up = deadline <= now and not open_ended
    late = (each.owed_at + USUAL for each in facts.notices if each.settled_at is None)
    edges = chain(marks, [deadline], late, *rests.values())
    return Reckoning(
        deadline=deadline,
        waits=None if is_up else next((why for why in Wait if why in reasons), None),
        is_up=is_up,
        is_unreachable=facts.is_unreachable,
        is_delayed=Wait.NOT_TOLD in reasons - {*open_ended},
        alarm_at=now if is_up else min(at for at in chain(edges, looks) if at > now),
        warnings=warnings,
        warned=min(facts.warned, sum(mark <= now + USUAL for mark in marks)),
        extra=extra,
        drawn=max(clock.run_by(now) - facts.turn - extra, NO_TIME),
    )


def _clock(facts: Facts, now: datetime) -> Clock:
    """A wait that has no end yet counts up to now."""
    untold = (Span(each.owed_at, each.settled_at or now) for each in facts.notices)
    pauses = [*facts.pauses, *facts.holidays, *(span for span in untold if span.length > USUAL)]
    if facts.paused_at:
        pauses.append(Span(facts.paused_at, now))
    if facts.is_unopened or facts.opened_at:
        pauses.append(Span(facts.started_at, facts.opened_at or now))
    return Clock(facts.started_at, pauses, facts.quiet_in)


def _one_turn(facts: Facts, clock: Clock, start: datetime | None) -> list[Span]:
    return [Span(start, clock._replace(start=start).shows(facts.turn))] if start else []


def _warnings(facts: Facts, whole: timedelta) -> list[timedelta]:
    """The running time after which the reminder is due, and the last call."""
    reminder = whole - facts.reserve - facts.turn / 4
    last_call = whole - min((facts.turn + facts.reserve) / 10, LONGEST_LAST_CALL)
    return [reminder, last_call] if facts.forfeits else [reminder]


def _open_ended(facts: Facts, deadline: datetime, now: datetime) -> Iterator[tuple[Wait, datetime]]:
    """The waits whose end nobody knows, each with its start."""
    if facts.paused_at:
        yield Wait.PAUSED, facts.paused_at
    for notice in facts.notices:
        is_late = notice.has_failed or now - notice.owed_at >= USUAL or deadline <= now
        if notice.settled_at is None and notice.owed_at <= now and is_late:
            yield Wait.NOT_TOLD, notice.owed_at
    if facts.is_deaf:
        yield Wait.NOT_HEARD, facts.started_at
    elif facts.heard_until and facts.heard_until < deadline <= now:
        yield Wait.NOT_HEARD, deadline


def _rests(
    facts: Facts, excuse: list[Span], delay: list[Span], now: datetime
) -> Iterator[tuple[Wait, Span]]:
    """The present or the next rest of each kind."""
    for why, spans in (
        (Wait.HOLIDAY, facts.holidays),
        (Wait.UNREACHABLE, excuse if facts.is_unreachable else ()),
        (Wait.NOT_TOLD, delay),
        (Wait.WEEKEND, weekends(now, facts.quiet_in) if facts.quiet_in else ()),
    ):
        if rest := next((span for span in spans if span.end > now), None):
            yield why, rest

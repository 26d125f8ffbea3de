"""Compute a turn's deadline and reminders from its facts, without touching the database.

A timeout needs proof that the player was notified and that their reply would have been read. So an
unforeseen fault delays a game and never forfeits it. Overlapping pauses count once.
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
USUAL = timedelta(seconds=2)  # An email that is sent within this time does not pause the clock.
LOOK_AGAIN = Backoff(timedelta(seconds=1), timedelta(hours=1))


class Wait(StrEnum):
    """A reason why the player cannot time out now. If several apply, the first is shown."""

    PAUSED = auto()
    HOLIDAY = auto()
    UNREACHABLE = auto()
    NOT_TOLD = auto()
    NOT_HEARD = auto()
    WEEKEND = auto()


class Notice(NamedTuple):
    """An email that must be sent to the player. The clock pauses while it is overdue."""

    owed_at: datetime
    # When it was sent, was dropped as unneeded, or failed because of the player's address.
    settled_at: datetime | None = None
    has_failed: bool = False


@dataclass(frozen=True)
class Facts:
    """Everything that the clock of one turn depends on."""

    started_at: datetime
    turn: timedelta
    extra: timedelta = NO_TIME
    reserve: timedelta = NO_TIME  # The seat's time bank.
    forfeits: bool = True
    quiet_in: tzinfo | None = None  # The time zone whose weekends pause the clock, if any.
    holidays: Sequence[Span] = ()
    pauses: Sequence[Span] = ()  # Past pauses: outages, league pauses, replies read late.
    paused_at: datetime | None = None
    notices: Sequence[Notice] = ()
    # On a site that sends no email, the clock starts when the player opens the game.
    is_unopened: bool = False
    opened_at: datetime | None = None
    excused_at: datetime | None = None  # When the extra turn for being unreachable began.
    is_unreachable: bool = False
    # When the first email that was reported as delayed was sent. No report of its arrival follows,
    # and anyone can forge a delay report, so it pauses the clock for one turn's time only.
    delayed_at: datetime | None = None
    heard_until: datetime | None = None  # Replies up to this time have been read. None: all have.
    is_deaf: bool = False  # Some replies are known to be stuck unread.
    warned: int = 0  # How many warnings have been given: the reminder, then the last call.
    shown: datetime | None = None  # The deadline already shown. The new one is never earlier.


class ClockState(NamedTuple):
    """The state of a turn's clock at one moment."""

    deadline: datetime
    turn_due: datetime  # When the turn's own time ends and the time bank begins.
    waits: Wait | None
    is_up: bool
    is_unreachable: bool
    is_delayed: bool  # The clock is paused, for a limited time, because an email is delayed.
    alarm_at: datetime  # When the clock must be computed again, even if no fact changes.
    warnings: list[datetime]  # The time of each warning that is due by now.
    warned: int  # `Facts.warned`, lowered if a warning's time has moved into the future.
    extra: timedelta  # `Facts.extra`, raised if needed to keep the deadline that was shown.
    elapsed: timedelta  # How long the clock has run in this turn.
    drawn: timedelta  # How much of the time bank this turn has used.


def compute_clock(facts: Facts, now: datetime) -> ClockState:
    """Compute the state of the clock at `now`."""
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
    rechecks = [now + LOOK_AGAIN.after(now - since) for since in open_ended.values()]
    if facts.is_unopened:  # This needs no recheck, because opening the game updates the clock.
        open_ended[Wait.NOT_TOLD] = facts.started_at
    timed = dict(_timed_pauses(facts, excuse, delay, now))
    reasons = {*open_ended, *(why for why, pause in timed.items() if pause.has(now))}
    is_up = deadline <= now and not open_ended
    late = (each.owed_at + USUAL for each in facts.notices if each.settled_at is None)
    edges = chain(marks, [deadline], late, *timed.values())
    elapsed = clock.run_by(now)
    return ClockState(
        deadline=deadline,
        turn_due=clock.shows(facts.turn + extra) if facts.reserve else deadline,
        waits=None if is_up else next((why for why in Wait if why in reasons), None),
        is_up=is_up,
        is_unreachable=facts.is_unreachable,
        is_delayed=Wait.NOT_TOLD in reasons - {*open_ended},
        alarm_at=now if is_up else min(at for at in chain(edges, rechecks) if at > now),
        warnings=warnings,
        warned=min(facts.warned, sum(mark <= now + USUAL for mark in marks)),
        extra=extra,
        elapsed=elapsed,
        drawn=max(elapsed - facts.turn - extra, NO_TIME),
    )


def _clock(facts: Facts, now: datetime) -> Clock:
    """Build the clock with its pauses. A pause that has not ended counts up to `now`."""
    untold = (Span(each.owed_at, each.settled_at or now) for each in facts.notices)
    pauses = [*facts.pauses, *facts.holidays, *(span for span in untold if span.length > USUAL)]
    if facts.paused_at:
        pauses.append(Span(facts.paused_at, now))
    if facts.is_unopened or facts.opened_at:
        pauses.append(Span(facts.started_at, facts.opened_at or now))
    return Clock(facts.started_at, pauses, facts.quiet_in)


def _one_turn(facts: Facts, clock: Clock, start: datetime | None) -> list[Span]:
    """Return a pause of one turn's time from `start`, or no pause if `start` is None."""
    return [Span(start, clock._replace(start=start).shows(facts.turn))] if start else []


def _warnings(facts: Facts, whole: timedelta) -> list[timedelta]:
    """Return the running times at which the reminder and any last call are due."""
    reminder = whole - facts.reserve - facts.turn / 4
    last_call = whole - min((facts.turn + facts.reserve) / 10, LONGEST_LAST_CALL)
    return [reminder, last_call] if facts.forfeits else [reminder]


def _open_ended(facts: Facts, deadline: datetime, now: datetime) -> Iterator[tuple[Wait, datetime]]:
    """Yield each wait that has no known end, with its start."""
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


def _timed_pauses(
    facts: Facts, excuse: list[Span], delay: list[Span], now: datetime
) -> Iterator[tuple[Wait, Span]]:
    """Yield the current or next pause of each kind that has a known end."""
    for why, spans in (
        (Wait.HOLIDAY, facts.holidays),
        (Wait.UNREACHABLE, excuse if facts.is_unreachable else ()),
        (Wait.NOT_TOLD, delay),
        (Wait.WEEKEND, weekends(now, facts.quiet_in) if facts.quiet_in else ()),
    ):
        if pause := next((span for span in spans if span.end > now), None):
            yield why, pause

"""What the players' guide promises for one turn, worked out from what its player went through.

Wherever the site may be more generous, this gives the least that is owed.
"""

from functools import cached_property

from tests.simulation.club.checks import stopwatch
from tests.simulation.club.ledger import Stretch
from tests.simulation.club.letters import NOTICES
from tests.simulation.club.relay import Whose
from tests.simulation.club.times import HOUR, NEVER, NO_TIME, SECOND

SLACK = 15 * SECOND  # For the moments that mail takes to leave.
PLAINLY_THEIRS = {Whose.DEAD, Whose.FULL}
DIGEST_HOUR, LONGEST_LAST_CALL, AUTOPLAYS = 8, 12 * HOUR, 3


class Promise:
    def __init__(self, club, turn):
        self.club, self.turn, self.person, self.rules = club, turn, turn.person, turn.rules

    @cached_property
    def earlier(self):
        return [Promise(self.club, each) for each in self.turn.earlier]

    # What they were sent

    @cached_property
    def letters(self):
        turn, every = self.turn, self.club.ledger.letters
        return [e for e in every if e.person is self.person and turn.start <= e.at <= turn.end]

    def arrivals(self, kinds):
        """A mail whose bounce was still on its way counts, since nobody could know of it yet."""
        return [
            each.at
            for each in self.letters
            if each.kind in kinds and self.turn.game in each.games and self.seemed_to_arrive(each)
        ]

    def seemed_to_arrive(self, letter):
        return letter.is_taken and letter.came_back_at > self.turn.end - self.poll

    @cached_property
    def poll(self):
        setup = self.club.setup
        return setup.poll_seconds * SECOND if setup.receives_by == "imap" else NO_TIME

    @cached_property
    def choices(self):
        """Of mail, at any time in the turn."""
        made = self.person.turn_mail
        at_start = [choice for at, choice in made if at <= self.turn.start][-1]
        return {at_start, *(c for at, c in made if self.turn.start < at <= self.turn.end)}

    @cached_property
    def replies(self):
        """To mail of this turn."""
        turn = self.turn
        return [
            each
            for each in self.club.ledger.replies
            if (each.person, each.game) == (self.person, turn.game)
            and turn.start <= each.letter.at <= each.sent_at <= turn.end
        ]

    @property
    def mailed_deadline(self):
        """The latest that they may rely on."""
        early = self.person.came_back_early_at
        since = early if early and early <= self.turn.end else self.turn.start
        standing = (each for each in self.letters if each.has_arrived and each.at >= since)
        return max(filter(None, (e.deadlines.get(self.turn.game) for e in standing)), default=None)

    # When their clock did not run

    @cached_property
    def rests(self):
        turn, ledger, zone = self.turn, self.club.ledger, self.person.zone
        rests = [*ledger.outages, *(ledger.league_pauses if turn.in_league else ())]
        if self.rules.quiet_weekends:
            rests += stopwatch.weekends(turn.start, turn.end, zone)
        if holiday := self.person.holiday:
            if reply := self.person.holiday_reply:
                holiday = Stretch(reply.arrived_at, holiday.end)
            rests += stopwatch.covered(holiday, turn.rules_since, self.rules.holiday_days, zone)
        return rests

    def first_notice(self, until):
        """The wait for the turn's mail or the digest, if one is called for."""
        turn, zone = self.turn, self.person.zone
        if self.choices - {"every", "digest"}:
            return []
        due = turn.start
        if "digest" in self.choices:
            days = stopwatch.days(turn.start, turn.start + 25 * HOUR, zone)
            mornings = (stopwatch.local(day, zone, DIGEST_HOUR) for day in days)
            due = next(morning for morning in mornings if morning > turn.start)
        return [Stretch(due, min([until, *self.arrivals(NOTICES)]))]

    def answers(self, until):
        """The waits for a request to confirm, or for the reason why a move was refused."""
        return [
            Stretch(reply.arrived_at + 2 * self.poll, min([until, *self._answered(reply)]))
            for reply in self.replies
            if reply.needs_answer and reply.arrived_at + self.poll < self.turn.end
        ]

    def _answered(self, reply):
        same = (e for e in self.letters if e.headers.get("In-Reply-To") == reply.message_id)
        return [each.at for each in same if self.seemed_to_arrive(each)]

    def had(self, since=None, until=None, *, waits_end=None):
        """The time that was theirs to use."""
        waits_end = waits_end or self.turn.end
        rests = [*self.rests, *self.first_notice(waits_end), *self.answers(waits_end)]
        return stopwatch.running(since or self.turn.start, until or self.turn.end, rests)

    # How long it had to run

    @property
    def own_time(self):
        turn, grants = self.turn, self.club.ledger.grants
        given = (g.length for g in grants if g.game == turn.game and turn.start <= g.at <= turn.end)
        return sum(given, self.rules.turn)

    @cached_property
    def reserve(self):
        return max(self.rules.reserve - sum((e._drawn for e in self.earlier), NO_TIME), NO_TIME)

    @property
    def _drawn(self):
        if self.turn.is_timeout:
            return self.rules.reserve
        first_try = min((each.at for each in self.letters), default=self.turn.start)
        # Once the fault is their own, the clock no longer waits for mail.
        rests = [*self.rests, *self.first_notice(min(first_try, self.unreachable_since or NEVER))]
        used = stopwatch.running(self.turn.start, self.turn.end, rests)
        return max(used - self.own_time, NO_TIME)

    @property
    def whole(self):
        return self.own_time + self.reserve

    @property
    def warnings(self):
        """The kinds of mail that serve as each, and the time that must follow it."""
        if "none" in self.choices:
            return {}
        # Whoever resumes their mail or changes its address gets the turn again, in their place.
        again = {"turn"} if self._has_started_afresh else set()
        owed = {"reminder": ({"reminder", "last call", *again}, self.rules.turn / 4 + self.reserve)}
        before = self.turn.earlier[1 - AUTOPLAYS :]
        if self.rules.forfeits or sum(each.is_timeout for each in before) == AUTOPLAYS - 1:
            time = min((self.rules.turn + self.reserve) / 10, LONGEST_LAST_CALL)
            owed["last call"] = ({"last call", *again}, time)
        return owed

    @property
    def _has_started_afresh(self):
        paused = self.club.ledger.paused_addresses
        ends = [each.end for address in self.person.addresses for each in paused.get(address, ())]
        ends += [each.at for each in self.letters if each.to != self.letters[0].to]
        return any(self.turn.start <= at <= self.turn.end for at in ends)

    # Their own fault

    @cached_property
    def unreachable_since(self):
        """When their address first failed them in this turn, or was found paused."""
        turn, paused = self.turn, self.club.ledger.paused_addresses
        failed = (e.at for e in self.letters if e.trouble and e.trouble.whose in PLAINLY_THEIRS)
        stopped = (
            max(each.start, turn.start)
            for address in self.person.addresses
            for each in paused.get(address, ())
            if each.start <= turn.end and each.end >= turn.start
        )
        return min([*failed, *stopped, *self._digest_still_failing], default=None)

    @property
    def _digest_still_failing(self):
        """The turn's start, if it was to be told by a digest that their mailbox had refused."""
        own = (
            e for e in self.club.ledger.letters if e.person is self.person and e.kind == "digest"
        )
        last = [each for each in own if each.at < self.turn.start][-1:]
        return [self.turn.start for e in last if e.trouble and e.trouble.whose in PLAINLY_THEIRS]

    @property
    def is_first_trouble(self):
        return not any(each.unreachable_since for each in self.earlier)

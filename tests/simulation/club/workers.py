"""Beat and the workers, which run only at the moments when they would find something to do.

Only this module reads the site's own alarms. Work that keeps failing is retried less often than
beat would, which the site must bear as it does any late worker.
"""

from datetime import UTC

from django.db import connection

from games import tasks as game_tasks  # noqa: F401 - registers them
from splendor_site.celery import app
from splendor_site.channels.push import delivery as pushes
from splendor_site.mail.outbox.delivery import deliver_due
from tests.simulation.club.times import HOUR, NEVER, SECOND
from tournaments import tasks as league_tasks  # noqa: F401 - registers them

DEADLINES, MAIL, POLL = "games.enforce_deadlines", "outbox.deliver", "games.poll_mailbox"
LEAGUES, KEPT, BOTS = "tournaments.sweep", "games.retry_kept_mail", "games.play_bots"
PUSH = "push.deliver"
FIRST_REST, LONGEST_REST, LEAGUES_EVERY = 5 * SECOND, 9 * HOUR, 12 * HOUR
AT_ONCE = {MAIL: deliver_due, PUSH: pushes.drain}  # Their tasks linger, or start threads.
MOST_PASSES = 100
STALLED = "clock_waits IN ('not_told', 'not_heard', 'paused')"
ALARMS = f"""SELECT
    (SELECT min(alarm_at) FROM games_game WHERE NOT {STALLED}),
    (SELECT min(alarm_at) FROM games_game WHERE {STALLED}),
    (SELECT min(news_at) FROM outbox_message WHERE news_at IS NOT NULL),
    (SELECT min(due_at) FROM outbox_message
        WHERE state = 'pending' AND attempts = 0 AND due_at > %s),
    (SELECT min(due_at) FROM outbox_message WHERE state = 'pending'),
    (SELECT min(due_at) FROM games_keptmail),
    (SELECT min(due_at) FROM games_push),
    (SELECT min(retry_at) FROM games_bookmark)"""


class Workers:
    def __init__(self, club):
        self._club, self._woken = club, set()
        self._mailed_at = self._swept_at = self._retried_at = club.now
        self._rest, self.next_at = FIRST_REST, NEVER

    def wake(self, *tasks):
        self._woken.update(set(tasks) & {DEADLINES, MAIL, POLL, LEAGUES, KEPT, BOTS, PUSH})
        self.next_at = self._club.now

    def hurry(self):
        """Something has broken or been mended, so the next tries matter."""
        self._rest, self._retried_at = FIRST_REST, self._club.now
        self.wake(DEADLINES, MAIL, POLL, LEAGUES, KEPT)

    def note_heartbeat(self):
        """As the idle sweeps of the skipped seconds would have."""
        at = connection.ops.adapt_datetimefield_value(self._club.now - SECOND)
        connection.connection.execute("UPDATE games_heartbeat SET at = ?", [at])

    def work(self):
        """Until nothing is due. Jobs that are due together come in any order."""
        club = self._club
        if is_retry := club.now >= self._retried_at + self._rest:
            self._rest, self._retried_at = min(self._rest * 6, LONGEST_REST), club.now
        for _ in range(MOST_PASSES):
            if not (jobs := sorted(self._due(is_retry=is_retry) | self._woken)):
                return
            self._woken, is_retry = set(), False
            club.dice.shuffle(jobs)
            for job in jobs:
                self.run(job)
        raise AssertionError(f"The workers never come to rest: {jobs}")

    def run(self, job):
        if job == LEAGUES and self._club.now >= self._swept_at + LEAGUES_EVERY:
            self.run(POLL)  # A date waits for the replies from before it.
        (AT_ONCE.get(job) or app.tasks[job].run)()
        if job == MAIL:
            self._mailed_at = self._club.now
        elif job == LEAGUES:
            self._swept_at = self._club.now

    def _due(self, *, is_retry):
        now = self._club.now
        alarm, stalled, news, fresh, failing, kept, pushed, unread = self._alarms()
        firm = {DEADLINES: min(alarm, news), MAIL: fresh, LEAGUES: self._swept_at + LEAGUES_EVERY}
        again = {DEADLINES: stalled, MAIL: failing, KEPT: kept, PUSH: pushed, POLL: unread}
        self.next_at = min(*firm.values(), max(min(again.values()), self._retried_at + self._rest))
        due = {job for job, at in firm.items() if at <= now}
        due |= {job for job, at in again.items() if at <= now and (is_retry or job == DEADLINES)}
        return due | ({POLL} if is_retry and stalled <= now else set())

    def _alarms(self):
        with connection.cursor() as cursor:
            cursor.execute(ALARMS, [connection.ops.adapt_datetimefield_value(self._mailed_at)])
            row = cursor.fetchone()
        return [NEVER.fromisoformat(at).replace(tzinfo=UTC) if at else NEVER for at in row]

"""Letting days pass for a site in this process."""

from datetime import timedelta

from django.core import mail
from django.db.models import Min, Q
from django.utils import timezone

from games.clocks import timeouts
from games.models import Game, Heartbeat
from games.replies import failed_mail, imap_polling
from splendor_site.mail.outbox.delivery import deliver_due
from tournaments.services import sweep

STALLED = Q(clock_waits__in=["not_told", "paused"])


class Days:
    def __init__(self, traveller, start, *, looks=None):
        """With `looks`, a stalled clock is looked at only so many times in each stretch."""
        self._traveller, self._looks = traveller, looks
        self.jump_to(start)

    def jump_to(self, moment):
        self._traveller.move_to(moment, tick=False)

    def up(self, *, mail_leaves=True, polls=True, **length):
        """Stop at each alarm, and return the mail that left on the way."""
        end = timezone.now() + timedelta(**length)
        rest = timedelta(**length) / self._looks if self._looks else timedelta()
        mail.outbox.clear()
        while True:
            now = timezone.now()
            Heartbeat.objects.update_or_create(pk=1, defaults={"at": now - timedelta(seconds=1)})
            self._work(mail_leaves=mail_leaves, polls=polls)
            if now >= end:
                return list(mail.outbox)
            alarms = Game.objects.aggregate(
                running=Min("alarm_at", filter=~STALLED, default=end),
                stalled=Min("alarm_at", filter=STALLED, default=end),
            )
            self.jump_to(min(end, alarms["running"], max(alarms["stalled"], now + rest)))

    def down(self, **length):
        self.up(seconds=0)
        self._traveller.shift(timedelta(**length))
        sweep.run()  # Either sweep may be the first to run.
        timeouts.keep_time()

    def _work(self, *, mail_leaves, polls):
        timeouts.keep_time()
        failed_mail.retry_due()
        if polls:
            imap_polling.poll()
        if mail_leaves:
            deliver_due()
        timeouts.sweep()
        sweep.run()

from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.models import Game, Heartbeat
from games.outbox.delivery import deliver_due
from games.services import deadlines

MONDAY = datetime(2030, 3, 25, 12, tzinfo=UTC)  # Europe's clocks go forward on the Sunday after.


class Days:
    """Lets time pass for a site that is up, or down."""

    def __init__(self, traveller):
        self._traveller = traveller
        traveller.move_to(MONDAY, tick=False)

    def up(self, *, mail_leaves=True, **length):
        """Stops at each alarm, and returns the mail that left on the way."""
        end = timezone.now() + timedelta(**length)
        mail.outbox.clear()
        while True:
            Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
            deadlines.keep_time()
            if mail_leaves:
                deliver_due()
            if timezone.now() >= end:
                return list(mail.outbox)
            alarms = Game.objects.filter(alarm_at__gt=timezone.now()).values_list(
                "alarm_at", flat=True
            )
            self._traveller.move_to(min([end, *alarms]), tick=False)

    def down(self, **length):
        self.up(seconds=0)
        self._traveller.shift(timedelta(**length))
        deadlines.keep_time()


@pytest.fixture(autouse=True)
def days(db, time_machine):
    return Days(time_machine)

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Event, Reply
from splendor_site.mail.outbox import recipients
from splendor_site.mail.outbox.models import Message
from splendor_site.ops import pruning
from splendor_site.ops.backups import rotation
from tests.support.games import fresh, play
from tests.support.leagues import Contest
from tournaments.services.seasons import summaries


def test_old_mail_events_and_replies_are_pruned_and_nothing_that_is_owed(
    game, deliver, time_machine
):
    deliver()
    play(game, "take red red")
    Reply.objects.create(key="old", seat=game.seat_at(0))
    pruning.prune()
    assert (Message.objects.count(), Reply.objects.count()) == (2, 1)
    time_machine.move_to(timezone.now() + timedelta(days=91))
    pruning.prune()
    assert list(Message.objects.values_list("state", flat=True)) == ["pending"]
    assert (Event.objects.count(), Reply.objects.count(), fresh(game).log.count()) == (0, 0, 1)


@pytest.mark.full
def test_a_backup_is_taken_each_day_and_the_last_seven_are_kept(
    transactional_db, ada, settings, tmp_path, time_machine
):
    settings.SPLENDOR_HOME = tmp_path
    for day in (1, 1, *range(2, 10)):
        time_machine.move_to(f"2030-01-0{day}T12:00Z")
        rotation.daily()
    assert sorted(path.name for path in tmp_path.glob("backups/*.zip")) == [
        f"daily-2030-01-0{day}.zip" for day in range(3, 10)
    ]


def test_organizers_get_a_weekly_summary_only_when_something_needs_them(
    api, staff, deliver, time_machine
):
    quiet, troubled = Contest(api, staff), Contest(api, staff)
    for contest in (quiet, troubled):
        contest.admit(*(["Ada", "Ben"] if contest is troubled else ["Cleo"]))
        contest.start()
    table = troubled.challenge("Ben", "Ada")
    deliver()
    recipients.mark_bounced("ada@example.org", "No such user")
    time_machine.move_to(timezone.now() + timedelta(days=8))
    summaries.queue_due()
    summaries.queue_due()
    [mail] = deliver()
    assert f"No move for a week in: Game {table['game']}.\nEmails do not reach: Ada." in mail.body

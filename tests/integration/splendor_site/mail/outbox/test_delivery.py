"""The outbox against a real SMTP listener."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import transaction
from django.utils import timezone

from splendor_site.accounts.services import tickets
from splendor_site.mail.outbox import delivery, holds
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import Message, Priority
from splendor_site.mail.outbox.queue import RENDERERS, enqueue
from tests.support.games import person, start_game
from tests.support.rest import TAKE, create, send
from tests.support.smtp import first_link

pytestmark = pytest.mark.usefixtures("db", "relay")


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def sweep_for(clock):
    def run(seconds):
        for _ in range(seconds):
            clock.shift(1)
            deliver_due()

    return run


def recipients(postbox):
    return [mail["To"] for mail in postbox.mail]


def test_a_turn_mail_arrives_once_with_both_parts(postbox, game, sweep_for):
    sweep_for(60)
    [mail] = postbox.mail
    assert [part.get_content_type() for part in mail.iter_parts()] == ["text/plain", "text/html"]
    assert first_link(mail) == game.seat_at(0).link


@pytest.mark.parametrize("outage", [timedelta(seconds=1), timedelta(hours=5), timedelta(days=30)])
def test_moves_succeed_in_an_outage_and_only_current_mail_leaves_within_a_minute_of_its_end(
    postbox, api, game, ada, ben, clock, sweep_for, outage
):
    postbox.stop()
    deliver_due()
    assert send(api(ada), game, 1, TAKE).status_code == 201
    clock.shift(outage)
    deliver_due()
    assert holds.current()
    postbox.start()
    sweep_for(59)
    assert recipients(postbox) == [ben.email]
    assert Message.objects.get(ids__turn=1).state == "dropped"
    assert holds.current() is None


def test_mail_resent_after_a_worker_died_has_the_same_message_id(postbox, game, sweep_for):
    with mock.patch.object(delivery, "_settle", side_effect=SystemExit), pytest.raises(SystemExit):
        deliver_due()
    deliver_due()
    assert len(postbox.mail) == 1
    sweep_for(59)
    first, second = postbox.mail
    assert first["Message-ID"] == second["Message-ID"]


def test_awaited_mail_leaves_first_and_each_mail_has_its_own_id(postbox, api, ada, ben, cleo):
    create(api(ada), ada, ben)
    start_game(ada, ben)
    tickets.request_sign_in(cleo.email)
    deliver_due()
    assert recipients(postbox) == [cleo.email, ada.email, ben.email]
    assert len({mail["Message-ID"] for mail in postbox.mail}) == 3


def test_a_temporary_refusal_delays_only_that_mail(postbox, game, ada, ben, sweep_for):
    start_game(ben, ada)
    postbox.refusals[ada.email] = "451 4.7.1 Greylisted"
    deliver_due()
    assert recipients(postbox) == [ben.email]
    postbox.refusals.clear()
    sweep_for(5)
    assert recipients(postbox) == [ben.email, ada.email]


def test_a_permanent_refusal_fails_only_that_mail_for_good(postbox, game, ada, ben, sweep_for):
    start_game(ben, ada)
    postbox.refusals[ada.email] = "550 5.1.1 No such user"
    sweep_for(5)
    failed = Message.objects.get(state="failed")
    assert (failed.recipient, failed.attempts) == (ada.email, 1)
    assert "No such user" in failed.error
    assert recipients(postbox) == [ben.email]


@pytest.mark.parametrize(
    ("reply", "is_held"),
    [
        ("421 Closing", False),
        ("554 5.7.1 Relay denied", False),
        ("530 Log in first", True),
        ("550 5.4.5 Daily cap", True),
    ],
)
def test_a_server_that_refuses_the_site_loses_no_mail(
    postbox, game, ada, sweep_for, reply, is_held
):
    postbox.refusals[ada.email] = reply
    deliver_due()
    assert bool(holds.current()) == is_held
    postbox.refusals.clear()
    sweep_for(5)
    assert recipients(postbox) == [ada.email]


@pytest.mark.full
@pytest.mark.parametrize("blocked", [1, 3])
def test_urgent_mail_refused_by_policy_does_not_block_the_rest(
    postbox, ada, ben, sweep_for, blocked
):
    for number in range(blocked):
        user = person(f"Blocked{number}")
        postbox.refusals[user.email] = "550 5.7.1 Recipient rejected by policy"
        tickets.request_sign_in(user.email)
    sweep_for(60)
    for _ in range(20):
        start_game(ada, ben)
    sweep_for(59)
    assert recipients(postbox) == [ada.email] * 20


def test_a_crashing_renderer_blocks_nothing_and_is_tried_again(postbox, game, ada, ben, sweep_for):
    tickets.request_sign_in(ben.email)
    with mock.patch.dict(RENDERERS, sign_in=mock.Mock(side_effect=OSError("no template"))):
        deliver_due()
    assert recipients(postbox) == [ada.email]
    assert holds.current() is None
    sweep_for(5)
    assert recipients(postbox) == [ada.email, ben.email]


def test_mail_of_an_unknown_kind_waits_for_a_newer_worker(postbox, game, ada):
    enqueue("from_the_future", Priority.AWAITED, to=None)
    deliver_due()
    assert recipients(postbox) == [ada.email]
    assert Message.objects.get(kind="from_the_future").state == "pending"


def test_an_international_domain_gets_its_mail(postbox, api, ada):
    create(api(ada), ada, "ben@bücher.example")
    deliver_due()
    assert recipients(postbox) == ["ben@xn--bcher-kva.example"]


def test_a_change_that_is_rolled_back_sends_nothing(postbox, ada, ben):
    with transaction.atomic():
        start_game(ada, ben)
        transaction.set_rollback(True)
    deliver_due()
    assert postbox.mail == []


def test_a_dead_broker_fails_no_move(api, game, ada, django_capture_on_commit_callbacks):
    broker = mock.Mock(**{"send_task.side_effect": ConnectionError})
    with (
        mock.patch("splendor_site.core.wake.current_app", broker),
        mock.patch("splendor_site.core.wake._bell.silent_until", 0),
        django_capture_on_commit_callbacks(execute=True),
    ):
        assert send(api(ada), game, 1, TAKE).status_code == 201
    broker.send_task.assert_called_once_with("outbox.deliver")

"""An email that could not be written has told nobody."""

from unittest import mock

import pytest

from games.clocks import clock_facts
from games.models import Seat
from games.notifications.mail_kinds import GameMail
from splendor_site.mail.outbox import queue
from splendor_site.mail.outbox.models import Message, Priority
from tests.support.games import fresh


@pytest.mark.full
def test_a_row_that_the_renderer_misses_stops_the_clock_until_the_email_leaves(days, game, ada):
    with mock.patch("games.mail.turn.board_context", side_effect=Seat.DoesNotExist):
        assert days.up(days=3) == []
    assert (fresh(game).is_active, fresh(game).clock_waits) == (True, "not_told")
    assert [mail.to for mail in days.up(minutes=11)] == [[ada.email]]


def test_an_email_about_a_deleted_seat_is_dropped(deliver):
    queue.enqueue(GameMail.TURN, Priority.TURN, to=None, seat=404, turn=1)
    assert (deliver(), Message.objects.get().state) == ([], "dropped")


def test_every_email_that_a_clock_waits_for_declares_its_subject():
    assert set(clock_facts.NOTICES) <= queue.SUBJECTS.keys()

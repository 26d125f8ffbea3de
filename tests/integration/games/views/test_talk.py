from datetime import timedelta
from smtplib import SMTPDataError
from unittest import mock

import pytest
from django.core import mail as django_mail
from django.utils import timezone

from games.lobby import services as lobby
from games.mail import digest
from games.models import Remark, Via
from games.play import seats
from splendor_site.accounts.services import people
from splendor_site.mail.outbox import holds, recipients
from tests.support.games import play, run_down, start_game
from tests.support.page_reader import by_link, link_in, mail_to, page_for

TAKE = "take white blue red"


def test_table_talk_reaches_the_other_player_as_plain_text(game):
    by_link(game, 0).submit("Send", text="<b>Good</b> luck")
    assert by_link(game, 1).texts("#remarks li") == ["Ada <b>Good</b> luck"]


def test_talk_is_quoted_in_the_next_turn_mail_and_no_later_one(game, ben, deliver):
    by_link(game, 0).submit("Send", text="<b>Good</b> luck")
    play(game, TAKE)
    [mail] = mail_to(deliver(), ben.email)
    assert "<b>Good</b> luck" in mail.body
    assert "&lt;b&gt;Good" in mail.alternatives[0].content
    play(game, TAKE, TAKE)
    [later] = mail_to(deliver(), ben.email)
    assert "luck" not in later.body


def test_talk_after_the_turn_mail_has_gone_rides_in_the_next_one_and_costs_no_mail(game, deliver):
    play(game, TAKE)
    deliver()
    by_link(game, 0).submit("Send", text="Take your time")
    assert deliver() == []
    play(game, TAKE, TAKE)
    [mail] = deliver()
    assert "Ada: “Take your time”" in mail.body
    play(game, TAKE, "reserve deck 1")
    [later] = deliver()
    assert "Take your time" not in later.body


def test_talk_is_repeated_until_its_reader_moves(game, deliver, time_machine):
    seats.say(game.seat_at(1), "Good luck")
    [mail] = deliver()
    run_down(time_machine, game)
    assert "Good luck" in mail.body
    [reminder] = [each for each in django_mail.outbox if each.subject.startswith("Reminder")]
    assert "Good luck" in reminder.body


@pytest.mark.parametrize("pause", [recipients.stop, lambda to: recipients.mark_bounced(to, "550")])
def test_talk_in_an_email_to_a_paused_address_is_sent_once_it_is_resumed(game, ada, deliver, pause):
    pause(ada.email)
    seats.say(game.seat_at(1), "Good luck")
    assert mail_to(deliver(), ada.email) == []
    play(game, TAKE, TAKE)
    recipients.resume(ada.email)
    [mail] = mail_to(deliver(), ada.email)
    assert "Good luck" in mail.body


@pytest.mark.parametrize(
    ("step", "error"),
    [("open", ConnectionRefusedError()), ("send_messages", SMTPDataError(451, b"Later"))],
)
def test_talk_in_an_email_that_did_not_leave_is_in_the_next_one(game, ada, deliver, step, error):
    seats.say(game.seat_at(1), "Good luck")
    with mock.patch(f"django.core.mail.backends.locmem.EmailBackend.{step}", side_effect=error):
        assert deliver() == []
    play(game, TAKE, TAKE)
    holds.try_now()
    [mail] = mail_to(deliver(), ada.email)
    assert "Good luck" in mail.body


@pytest.mark.parametrize("has_room", [True, False])
def test_a_digest_counts_as_mailing_the_talk_only_if_it_has_room_for_the_board(
    ada, ben, deliver, time_machine, monkeypatch, has_room
):
    people.change(ada, turn_mail="digest")
    game = start_game(ada, ben)
    seats.say(game.seat_at(1), "Good luck")
    if not has_room:
        monkeypatch.setattr(digest, "MOST_BYTES", 1)
    deliver()
    time_machine.move_to(timezone.now() + timedelta(days=1))
    [first] = mail_to(deliver(), ada.email)
    people.change(ada, turn_mail="every")
    play(game, TAKE, TAKE)
    [second] = mail_to(deliver(), ada.email)
    assert ("Good luck" in first.body, "Good luck" in second.body) == (has_room, not has_room)


def test_the_result_carries_the_talk_that_no_turn_mail_did(game, ada, deliver, time_machine):
    deliver()
    seats.say(game.seat_at(1), "I must <go>")
    lobby.resign(game.seat_at(1), Via.PAGE)
    seats.say(game.seat_at(1), "Sorry")
    [mail] = mail_to(deliver(), ada.email)
    assert "- Ben: “I must <go>”\n- Ben: “Sorry”" in mail.body
    assert "I must &lt;go&gt;" in mail.alternatives[0].content
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert deliver() == []


def test_talk_after_the_result_is_gathered_into_one_mail_a_day(game, ada, deliver, time_machine):
    def after(hours):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        return deliver()

    lobby.resign(game.seat_at(1), Via.PAGE)
    deliver()
    board = by_link(game, 1).submit("Send", text="Well played").submit("Send", text="Again?")
    assert "here and by email" in board.text("#talk")
    assert after(0.5) == []
    [mail] = after(0.6)
    assert (mail.to, link_in(mail)) == ([ada.email], game.seat_at(0).link)
    assert "Ben: “Well played”\nBen: “Again?”" in mail.body
    board.submit("Send", text="Tomorrow?")
    assert after(23) == []
    [mail] = after(1)
    assert "Tomorrow?" in mail.body
    assert "Again?" not in mail.body
    board.submit("Send", text="Hello?")
    by_link(game, 0).submit("Mute")
    assert after(48) == []


def test_muting_hides_talk_on_the_page_and_in_mail_until_it_is_undone(game, ben, deliver):
    by_link(game, 1).submit("Mute")
    by_link(game, 0).submit("Send", text="Hurry up")
    play(game, TAKE)
    [mail] = mail_to(deliver(), ben.email)
    assert "Hurry" not in mail.body + mail.alternatives[0].content + by_link(game, 1).html
    assert "Hurry" in by_link(game, 1).submit("Unmute").text("#remarks")


def test_talk_that_is_too_long_is_refused_and_can_be_shortened(game):
    refused = by_link(game, 0).submit("Send", text="a" * 501)
    assert refused.status == 400
    assert "a" * 501 in refused.html
    assert refused.submit("Try again", text="a").texts("#remarks li") == ["Ada a"]


def test_a_flood_of_talk_is_stopped(game):
    for _ in range(seats.REMARKS_AN_HOUR):
        seats.say(game.seat_at(0), "Go")
    assert "Too many messages" in by_link(game, 0).submit("Send", text="Go").text()
    assert Remark.objects.count() == seats.REMARKS_AN_HOUR


def test_notes_are_seen_by_their_writer_alone(ada, ben, staff):
    game = start_game(ada, ben, visibility="public")
    assert page_for(ada, game).submit("Save", notes="Block red").text("#notes") == "Block red"
    assert by_link(game, 0).text("#notes") == "Block red"
    for other in (ben, staff, None):
        assert "Block red" not in page_for(other, game).html


def test_notes_that_come_with_another_form_are_saved_even_if_that_is_refused(game):
    refused = by_link(game, 0).submit("Play", move="take gold", unsaved_notes="Block red")
    assert (refused.status, refused.text("#notes")) == (422, "Block red")
    played = by_link(game, 0).submit("Play", move=TAKE, unsaved_notes="a" * 5001)
    assert "Your notes were not saved. Ensure this value has at most 5000" in played.text()
    assert (played.text("h1"), played.text("#notes")) == ("Ben to move", "Block red")


def test_two_open_pages_keep_each_others_notes(game):
    by_link(game, 0).submit("Save", notes="Old\nWrong")
    phone, laptop, tablet = (by_link(game, 0) for _ in "123")
    assert phone.submit("Save", notes="Old\r\nPhone").text("#notes") == "Old Phone"
    joined = laptop.submit("Save", notes="Old\r\nWrong\r\nLaptop")
    assert joined.text("#notes") == "Old Phone Laptop"
    assert "Both changes are kept" in joined.text()
    too_long = tablet.submit("Save", notes="a" * 4999)
    assert (too_long.status, too_long.text("textarea")) == (400, "a" * 4999)
    moved = tablet.submit("Play", move=TAKE, unsaved_notes="Tablet", notes_before="Old\nWrong")
    assert moved.text("#notes") == "Old Phone Laptop Tablet"

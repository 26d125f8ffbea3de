"""How much mail a player gets."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from games.notifications import mail_settings
from tests.support.games import fresh, play, start_game
from tests.support.smtp import text_of

MOVE = "take white blue green"
NOON = datetime(2030, 3, 5, 12, tzinfo=UTC)


def test_turn_mail_has_its_headers_and_a_small_board_without_images(turn_mail):
    assert all(turn_mail[name] for name in ["Date", "Message-ID", "References"])
    assert "OOF" in turn_mail["X-Auto-Response-Suppress"]
    html = turn_mail.get_body(["html"]).get_content()
    assert len(html.encode()) < 102_000
    assert "<table" in html
    assert "<img" not in html


def test_a_digest_comes_in_the_morning_with_a_link_and_mailto_for_each_game(
    time_machine, ada, ben, cleo, sent, reply
):
    time_machine.move_to(NOON)
    mail_settings.choose(ada, "digest")
    games = [fresh(start_game(ada, other, turn_seconds=3 * 86400)) for other in (ben, cleo)]
    assert sent() == []
    time_machine.move_to(NOON + timedelta(hours=20, minutes=1))
    [digest] = sent()
    assert all(game.seat_at(0).link in text_of(digest) for game in games)
    reply(digest, MOVE)
    assert [fresh(game).turn for game in games] == [1, 1]
    reply(digest, MOVE, To=re.findall(r"mailto:([^?]+)", text_of(digest))[1])
    assert [fresh(game).turn for game in games] == [1, 2]


def test_a_turn_that_would_expire_before_the_digest_is_mailed_at_once(time_machine, ada, ben, sent):
    time_machine.move_to(NOON)
    mail_settings.choose(ada, "digest")
    start_game(ada, ben, turn_seconds=3600)
    assert [mail["Subject"][:9] for mail in sent()] == ["Your turn"]


def test_only_reminders_means_no_turn_mail(ada, ben, sent):
    mail_settings.choose(ada, "reminders")
    start_game(ada, ben)
    assert sent() == []


@pytest.mark.parametrize("way", ["one click", "stop"])
def test_opting_out_ends_the_mail_until_it_is_resumed(game, ada, turn_mail, sent, reply, way):
    if way == "stop":
        said = text_of(reply(turn_mail, "stop"))
    else:
        link, body = turn_mail["List-Unsubscribe"][1:-1], {"List-Unsubscribe": "One-Click"}
        said = Client(enforce_csrf_checks=True).post(link, body).text
    assert "clocks keep running" in said
    assert "resign" in said.lower()
    play(game, MOVE, MOVE)
    assert sent() == []
    mail_settings.resume(ada)
    assert [mail["To"] for mail in sent()] == [ada.email]


def test_opening_the_unsubscribe_link_changes_nothing(client, ada, turn_mail):
    assert client.get(turn_mail["List-Unsubscribe"][1:-1]).status_code == 200
    assert mail_settings.turn_mail_of(ada) == "every"


def test_near_the_cap_receipts_are_dropped_and_sign_in_codes_still_leave(
    settings, client, game, ada, ben, turn_mail, sent, reply
):
    for _ in range(8):
        start_game(ben, ada)
    assert len(sent()) == 8
    settings.MAIL_PER_DAY = 10
    assert reply(turn_mail, MOVE) is None
    client.post("/sign-in/", {"email": ada.email})
    assert [mail["To"] for mail in sent()] == [ada.email]
    settings.MAIL_PER_DAY = None
    assert [mail["To"] for mail in sent()] == [ben.email]

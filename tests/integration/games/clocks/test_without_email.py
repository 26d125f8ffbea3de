"""On a site with no mail server, a clock waits until its player has opened the game."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.games import fresh, play, start_game
from tests.support.pages import browser_of
from tests.support.rest import TAKE, url

TURN = timedelta(hours=48)
WAYS = {
    "link": lambda api, game, player: Client().get(game.seat_at(0).link),
    "page": lambda api, game, player: browser_of(player).get(game.get_absolute_url()),
    "game": lambda api, game, player: api(player).get(url(game)),
    "moves": lambda api, game, player: api(player).get(url(game, "legal-moves")),
    "turns": lambda api, game, player: api(player).get("/api/v1/me/turns/"),
}


@pytest.fixture(autouse=True)
def no_mail_server(settings):
    settings.EMAIL_BACKEND = "splendor_site.mail.outbox.mailbox_backend.MailboxBackend"


@pytest.mark.parametrize("way", WAYS)
def test_the_whole_turn_starts_when_the_player_opens_the_game(days, api, game, ada, way):
    days.up(days=5)
    assert fresh(game).clock_waits == "not_told"
    answer = WAYS[way](api, game, ada)
    assert "not_told" not in answer.text
    assert "sends no email" not in answer.text
    assert (fresh(game).clock_waits, fresh(game).deadline) == ("", timezone.now() + TURN)


def test_a_second_look_gives_no_time_and_the_timeout_comes(days, api, game, ada):
    api(ada).get(url(game))
    days.up(hours=47)
    api(ada).get(url(game))
    days.up(hours=1)
    assert fresh(game).is_finished


def test_nobody_else_starts_the_clock_and_each_turn_waits_anew(days, api, game, ada, ben, staff):
    assert api(ben).get(url(game)).json()["clock_waits"] == "not_told"
    assert "sends no email" in browser_of(ben).get(game.get_absolute_url()).text
    browser_of(staff).get(game.seat_at(0).link)
    assert fresh(game).clock_waits == "not_told"
    api(ada).get(url(game))
    play(game, TAKE)
    days.up(days=5)
    assert (fresh(game).is_active, fresh(game).clock_waits) == (True, "not_told")


def test_the_wait_takes_nothing_from_the_time_bank(days, ada, ben):
    game = start_game(ada, ben, reserve_seconds=3600)
    days.up(days=5)
    assert play(game, TAKE).seat_at(0).reserve_seconds == 3600


def test_a_waiting_turn_is_emailed_once_there_is_a_mail_server(days, game, ada, settings):
    days.up(days=5)
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    days.down(minutes=1)
    assert [mail.to for mail in days.up(seconds=0)] == [[ada.email]]
    assert (fresh(game).clock_waits, fresh(game).deadline) == ("", timezone.now() + TURN)


def test_an_email_that_never_went_to_the_mailbox_page_is_sent_once(days, game, ada, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    assert [mail.to for mail in days.up(seconds=0)] == [[ada.email]]
    days.down(minutes=1)
    assert (days.up(seconds=0), fresh(game).clock_waits) == ([], "")

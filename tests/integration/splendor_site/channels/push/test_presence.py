"""A board that is open and in view."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.lobby import services as lobby
from games.models import Via
from splendor_site.channels.push import delivery
from tests.support.games import fresh, play, sensible_move, start_game
from tests.support.pages import browser_of
from tests.support.rest import TAKE

pytestmark = pytest.mark.usefixtures("days")


def look(client, game, *indexes):
    """As the script of an open page does."""
    for index in indexes:
        link = game.seat_at(index).link
        if "Say-In-View" in client.get(f"{link}pulse/"):
            assert client.post(f"{link}in-view/").status_code == 204


def says_so(client, game, index):
    return "here too" in client.get(game.seat_at(index).link).text


@pytest.mark.full
def test_a_game_played_in_one_sitting_sends_at_most_four_mails(client, days, relay, game):
    while (game := fresh(game)).is_active:
        days.up(seconds=0)
        look(client, game, 0, 1)
        days.up(seconds=18)
        move = {"turn": game.turn, "move": sensible_move(game)}
        assert client.post(game.seat_at(game.to_move).link, move).status_code == 302
    days.up(days=3)
    assert game.turn > 45
    assert 0 < len(relay.mail) <= 4


def test_the_mail_waits_five_minutes_still_goes_and_costs_no_time(client, days, game):
    look(client, game, 0, 1)
    play(game, TAKE)
    assert days.up(seconds=299) == []
    assert fresh(game).clock_waits == ""
    assert [mail.to for mail in days.up(seconds=1)] == [["ben@example.org"]]
    assert fresh(game).deadline == timezone.now() + timedelta(hours=48)


def test_only_the_board_of_whoever_is_next_puts_off_their_mail(client, deliver, game):
    look(client, game, 0)
    client.get(game.seat_at(1).link)  # As a mail scanner does.
    client.get(f"{game.seat_at(1).link}pulse/")
    play(game, TAKE)
    assert [mail.to for mail in deliver()] == [["ben@example.org"]]


def test_a_push_waits_for_the_open_board_and_the_mail_for_the_push(client, phone, days, game):
    look(client, game, 1)
    play(game, TAKE)
    for seconds, pushes in [(299, 0), (1, 1), (7199, 1)]:
        assert days.up(seconds=seconds) == []
        delivery.drain()
        assert len(phone.notices) == pushes
    assert len(days.up(seconds=1)) == 1


@pytest.mark.parametrize(("says_goodbye", "seconds"), [(True, 5), (False, 45)])
def test_the_board_says_so_while_both_are_there(client, days, game, says_goodbye, seconds):
    pulse = f"{game.seat_at(0).link}pulse/"
    look(client, game, 0)
    alone = client.get(pulse).text
    assert (says_so(client, game, 0), says_so(client, game, 1)) == (False, False)
    look(client, game, 1)
    assert (says_so(client, game, 0), says_so(client, game, 1)) == (True, True)
    assert client.get(pulse).text != alone
    if says_goodbye:
        client.post(f"{game.seat_at(1).link}in-view/", {"gone": 1})
    days.up(seconds=seconds)
    look(client, game, 0)
    assert (says_so(client, game, 0), client.get(pulse).text) == (False, alone)


def test_onlookers_and_those_who_left_neither_count_nor_are_told(client, ada, ben, cleo, staff):
    game = start_game(ada, ben, cleo)
    look(client, game, 0, 1, 2)
    lobby.resign(game.seat_at(2), Via.API)
    assert "<bdi>Ben</bdi> is here too" in client.get(game.seat_at(0).link).text
    assert not says_so(client, game, 2)
    onlooker, page = browser_of(staff), game.get_absolute_url()
    assert "here too" not in onlooker.get(page).text
    assert onlooker.post(f"{page}in-view/").status_code == 403


def test_a_session_says_it_only_with_the_sites_own_token(game, ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    assert client.post(f"{game.get_absolute_url()}in-view/").status_code == 403


def test_an_open_board_reads_little_and_writes_once_in_twenty_seconds(
    client, days, game, django_assert_max_num_queries
):
    look(client, game, 0, 1)
    days.up(seconds=19)
    with django_assert_max_num_queries(6) as queries:
        look(client, game, 1)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    days.up(seconds=1)
    assert "Say-In-View" in client.get(f"{game.seat_at(1).link}pulse/")

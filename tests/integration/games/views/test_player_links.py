"""The link that opens all of a player's games."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from games.lobby import services as lobby
from games.models import Game
from games.notifications import player_links
from splendor_site.accounts.models import Address
from splendor_site.accounts.services import addresses, people
from splendor_site.portal import account_deletion
from tests.support.games import fresh, play, sensible_move, start_game
from tests.support.rest import TAKE, log, url


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def own(ada):
    return player_links.of(ada)


@pytest.fixture
def other(game, ada, cleo):
    return start_game(ada, cleo)


def find(response, selector):
    return BeautifulSoup(response.text, "html.parser").select_one(selector)


def move(client, link):
    return client.post(link, {"turn": 1, "move": TAKE}, follow=True)


def test_next_game_leads_through_all_that_wait_with_no_sign_in(client, own, game, other):
    onward = find(move(client, own.to(game)), "#next-game")["href"]
    last = move(client, onward)
    assert log(game) == log(other) == [(TAKE, "page")]
    assert find(last, "#next-game") is None
    assert "No other game is waiting for you." in last.text


def test_a_move_can_lead_straight_on_and_is_reported_there(client, own, game, other):
    for _ in range(2):  # A second tap plays nothing in the next game.
        page = move(client, f"{own.to(game)}?onward")
        assert own.to(other).endswith(page.request["PATH_INFO"])
        assert "You took" in find(page, "#behind").text
    assert (len(log(game)), log(other)) == (1, [])


def test_a_move_that_ends_the_game_shows_the_result_first(client, own, ada, ben, other):
    game = fresh(start_game(ben, ada))
    while True:
        text = {"turn": game.turn, "move": sensible_move(game)}
        link = own.to(game) if game.to_move else game.seat_at(0).link
        answer = client.post(f"{link}?onward", text)
        if (game := fresh(game)).is_over:
            break
    assert own.to(game).endswith(answer["Location"])


def test_a_seats_link_leads_to_no_other_seat(client, own, game, other):
    link = game.seat_at(0).link
    pages = [client.get(f"{link}{rest}") for rest in ("?turn=1&deck=1", "new-link/", "resign/")]
    pages += [move(client, f"{link}?onward"), client.get(f"{link}?after={other.pk}")]
    for page in pages:
        assert page.status_code == 200
        assert own.token not in page.text
        assert other.seat_at(0).token not in page.text
        assert find(page, "#next-game, #confirm-onward, #behind") is None
    for token in (game.seat_at(0).token, f"{own.pk}-{game.seat_at(0).sign('link')}"):
        assert client.get(f"/turns/link/{token}/{other.pk}/").status_code == 404


def test_it_opens_their_games_and_nothing_else(client, own, game, ada, ben, cleo):
    theirs = play(start_game(ben, cleo), TAKE)
    pages = [client.get(own.to_all), client.get(f"{own.to(game)}?after={theirs.pk}")]
    assert own.to(game).endswith(find(pages[0], ".small-board")["href"])
    for page in pages:
        assert "no-store" in page["Cache-Control"]
        assert [
            each for each in (game.seat_at(0).token, ada.email, "Cleo") if each in page.text
        ] == []
    for path in (
        own.to(theirs),
        f"{own.to_all}0/",
        f"{own.to_all}{'9' * 30}/",
        f"/play/{own.token}/",
    ):
        assert client.get(path).status_code == 404
    for path in ("/settings/", "/settings/mail/", game.get_absolute_url()):
        assert client.get(path)["Location"].startswith("/sign-in/")


@pytest.mark.parametrize("by", ["seat", "rest"])
def test_replacing_a_seats_link_replaces_it_too(api, client, own, game, other, ada, deliver, by):
    deliver()
    if by == "seat":
        client.post(f"{game.seat_at(0).link}new-link/", {"all": ""})
    else:
        api(ada).post(url(game, "replace-link"))
    [mail], new = deliver(), player_links.of(ada)
    assert new.to_all in mail.body
    links = [own.to_all, own.to(other), new.to(other), other.seat_at(0).link]
    assert [client.get(link).status_code for link in links] == [404, 404, 200, 200]


@pytest.mark.parametrize("by", ["settings", "link"])
def test_all_links_can_be_replaced_at_once(own, game, other, ada, deliver, by):
    client, old = Client(), [own.to_all, game.seat_at(0).link, other.seat_at(0).link]
    deliver()
    if by == "settings":
        client.force_login(ada)
        page = client.post("/settings/mail/new-links/", follow=True)
    else:
        page = client.post(f"{own.to(game)}new-link/", {"all": ""})
    new = [player_links.of(ada).to_all, *(fresh(each).seat_at(0).link for each in (game, other))]
    [mail] = deliver()
    assert [(link in mail.body, link[17:] in page.text) for link in new] == [(True, False)] * 3
    statuses = [client.get(link).status_code for link in [*old, *new, game.seat_at(1).link]]
    assert statuses == [404] * 3 + [200] * 4


@pytest.mark.parametrize("change", ["address", "switched off", "deleted"])
def test_it_ends_with_the_mailbox_or_the_account(client, own, game, ada, change):
    if change == "address":
        addresses.make_primary(Address.objects.create(user=ada, email="ada@new.example"))
    elif change == "deleted":
        account_deletion.delete(ada, "page")
    else:
        people.change(ada, is_active=False)
    assert [client.get(link).status_code for link in (own.to_all, own.to(game))] == [404, 404]


def test_it_leads_to_a_rematch(client, own, game):
    lobby.resign(play(game, TAKE).seat_at(1), "page")
    asked = client.post(f"{own.to(game)}rematch/", follow=True)
    assert asked.request["PATH_INFO"] == f"/turns/link/{own.token}/{Game.objects.latest('pk').pk}/"
    assert asked.status_code == 200

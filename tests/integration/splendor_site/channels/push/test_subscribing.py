import pytest
from django.test import Client

from games.lobby import services as lobby
from games.models import Via
from games.notifications import player_links
from games.play import seats
from splendor_site.channels.push import delivery, devices, keys
from splendor_site.channels.push.models import Device
from splendor_site.ops import pruning
from splendor_site.portal import account_deletion
from splendor_site.portal.export import export
from tests.support.games import fresh, play, start_game
from tests.support.leagues import API, body
from tests.support.pages import browser_of, submit
from tests.support.pushing import Browser, encoded
from tests.support.rest import TAKE, problem

PUSH, PAGE = f"{API}/me/push/", "/settings/notices/"


def test_a_subscription_is_added_once_listed_and_removed(api, ada, ben, push_service):
    given = {**push_service.browser.subscription, "expirationTime": None}
    first, again = (body(api(ada).post(PUSH, given), 201) for _ in range(2))
    assert (first["id"], first["game"]) == (again["id"], None)
    assert body(api(ada).get(PUSH))["results"] == [again]
    assert given["keys"]["auth"] not in str(again)
    assert body(api(ben).get(PUSH))["results"] == []
    assert api(ben).delete(f"{PUSH}{first['id']}/").status_code == 404
    assert api(ada).delete(f"{PUSH}{first['id']}/").status_code == 204
    assert not Device.objects.exists()
    assert body(api(ada).get(f"{PUSH}key/")) == {"key": keys.public()}


def test_a_token_that_may_not_change_the_account_adds_none(api, ada, push_service):
    refused = api(ada, scopes=["read", "play"]).post(PUSH, push_service.browser.subscription)
    assert problem(refused) == (403, "insufficient_scope")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"p256dh": encoded(b"\4" + b"\1" * 64)}, "p256dh"),
        ({"p256dh": "é!"}, "p256dh"),
        ({"p256dh": 7}, "p256dh"),
        ({"auth": encoded(b"short")}, "auth"),
        ({"auth": None}, "auth"),
    ],
)
def test_unusable_keys_are_refused_by_name(api, ada, push_service, change, cause):
    given = push_service.browser.subscription
    refused = api(ada).post(PUSH, given | {"keys": given["keys"] | change})
    assert problem(refused) == (400, "invalid")
    assert cause in refused.text


def test_an_endpoint_passes_the_guard_of_webhooks(api, ada, push_service, settings):
    given = push_service.browser.subscription
    assert "http or https" in api(ada).post(PUSH, given | {"endpoint": "nonsense"}).text
    settings.WEBHOOK_NETWORKS = []
    assert problem(refused := api(ada).post(PUSH, given)) == (400, "invalid")
    assert "not public" in refused.text
    assert "not public" in submit(browser_of(ada), PAGE, **push_service.browser.form)
    assert not Device.objects.exists()


def test_the_oldest_give_way_but_not_to_the_holder_of_a_link(game, ada, push_service):
    for seat in (None, game.seat_at(0)):
        for number in range(devices.MOST + 1):
            devices.add(
                devices.Owner(ada, seat), **Browser(f"{push_service.url}{number}").subscription
            )
    assert Device.objects.count() == 2 * devices.MOST
    assert not Device.objects.filter(endpoint=f"{push_service.url}0").exists()


def test_signing_out_ends_that_browsers_pushes_and_no_others(ada, push_service):
    other = devices.add(devices.Owner(ada), **Browser(f"{push_service.url}other").subscription)
    client = browser_of(ada)
    assert "Notifications are on" in submit(client, PAGE, **push_service.browser.form)
    client.post("/sign-out/")
    assert list(Device.objects.all()) == [other]


@pytest.mark.parametrize("way", ["seat's link", "player's link", "earlier sign-in", "other user"])
def test_signing_out_ends_pushes_however_that_browser_turned_them_on(
    game, ada, ben, push_service, way
):
    links = {"seat's link": game.seat_at(0).link, "player's link": player_links.of(ada).to(game)}
    client = Client() if way in links else browser_of(ben if way == "other user" else ada)
    submit(client, f"{links[way]}notices/" if way in links else PAGE, **push_service.browser.form)
    assert Device.objects.exists()
    client.cookies.pop("sessionid", None)
    client.force_login(ada)
    client.post("/sign-out/")
    assert not Device.objects.exists()


def test_a_seats_link_turns_on_that_game_alone_until_it_is_replaced(
    push_service, deliver, ada, ben
):
    game = start_game(ada, ben)
    link = game.seat_at(1).link
    assert f"{link.removeprefix('http://testserver')}notices/" in Client().get(link).text
    submit(Client(enforce_csrf_checks=True), f"{link}notices/", **push_service.browser.form)
    other = start_game(fresh(game).seat_at(1).player, ada)
    play(game, TAKE)
    delivery.drain()
    assert [(each["url"], each["waiting"]) for each in push_service.notices] == [(link, None)]
    assert [mail.subject.rpartition(" ")[2] for mail in deliver()] == [f"{other.pk})"]
    seats.replace_link(game.seat_at(1))
    assert not Device.objects.exists()


def test_a_seats_link_neither_shows_nor_removes_the_accounts_devices(game, ada, push_service):
    own = devices.add(devices.Owner(ada), **push_service.browser.subscription)
    shown = submit(Client(), f"{game.seat_at(0).link}notices/", remove=own.pk)
    assert "No devices yet" in shown
    assert Device.objects.exists()
    submit(browser_of(ada), PAGE, remove=own.pk)
    assert not Device.objects.exists()


def test_a_browser_with_both_subscriptions_is_told_once(game, ben, push_service):
    for seat in (None, game.seat_at(1)):
        devices.add(devices.Owner(ben, seat), **push_service.browser.subscription)
    play(game, TAKE)
    delivery.drain()
    assert [each["waiting"] for each in push_service.notices] == [1]


def test_a_links_devices_end_with_the_game(game, ben, push_service):
    page = f"{game.seat_at(1).link}notices/"
    submit(Client(), page, **push_service.browser.form)
    own = devices.add(devices.Owner(ben), **push_service.browser.subscription)
    lobby.resign(game.seat_at(0), Via.API)
    pruning.prune()
    assert "The game is over" in submit(Client(), page, **push_service.browser.form)
    assert list(Device.objects.all()) == [own]


def test_devices_are_exported_and_erased_with_the_account(phone, ada, ben):
    start_game(ben, ada)
    assert [each["endpoint"] for each in export(ben)["push"]] == [phone.browser.endpoint]
    account_deletion.delete(ben, Via.API)
    delivery.drain()
    assert (phone.calls, Device.objects.count()) == ([], 0)


@pytest.mark.parametrize("ends_by", ["a seat's link", "all links"])
def test_the_players_link_adds_a_device_for_all_games_that_ends_with_it(
    game, ada, ben, push_service, ends_by
):
    own, other = player_links.of(ben), start_game(ada, ben)
    page = f"{own.to(game)}notices/"
    assert page.removeprefix("http://testserver") in Client().get(own.to(game)).text
    submit(Client(enforce_csrf_checks=True), page, **push_service.browser.form)
    play(other, TAKE)
    delivery.drain()
    assert [(each["url"], each["waiting"]) for each in push_service.notices] == [(own.to(other), 1)]
    if ends_by == "all links":
        submit(Client(), f"{game.seat_at(1).link}notices/", **push_service.browser.form)
        player_links.replace_all(ben)
    else:
        seats.replace_link(other.seat_at(1))
    assert not Device.objects.exists()

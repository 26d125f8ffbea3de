import logging

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.module_loading import import_string

from splendor_site.accounts.services import api_tokens, tickets
from tests.support.games import fresh, play, start_game
from tests.support.rest import OTHER_TAKE, TAKE, log, url


@pytest.fixture
def client():
    """As strict about forged requests as the real site."""
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def link(game):
    return game.seat_at(0).link


def move_form(response):
    """The fields of the form in which a move is typed."""
    form = BeautifulSoup(response.text, "html.parser").select_one(
        "form:has(input[name=move]:not([type=hidden]))"
    )
    assert form["method"].lower() == "post"
    return {field["name"]: field.get("value", "") for field in form.select("input[name]")}


def test_a_link_plays_a_move_with_no_sign_in_and_no_cookies(client, game, link):
    form = move_form(Client().get(link))
    assert client.post(link, {**form, "move": TAKE}, follow=True).status_code == 200
    assert log(game) == [(TAKE, "page")]


def test_a_link_opens_nothing_else(api, client, game, link, ada, ben):
    other, token = start_game(ada, ben), game.seat_at(0).token
    client.get(link)
    for path in (game.get_absolute_url(), other.get_absolute_url(), "/games/new/", "/mailbox/"):
        assert client.get(path)["Location"].startswith("/sign-in/")
    assert api().get(url(game), headers={"Authorization": f"Bearer {token}"}).status_code == 401
    for prefix in ("sign-in", "first-staff", "invitation"):
        assert client.get(f"/{prefix}/link/{token}/").status_code == 404


def test_a_links_page_holds_no_other_link_or_address(client, game, link, ben):
    text = client.get(link).text
    assert game.seat_at(1).token not in text
    assert ben.email not in text


def test_a_link_is_its_seat_whoever_is_signed_in(client, game, link, ben):
    client.force_login(ben)
    client.post(link, {"turn": 1, "move": TAKE})
    assert client.post(link, {"turn": 2, "move": OTHER_TAKE}).status_code == 409
    assert log(game) == [(TAKE, "page")]


def test_an_altered_link_opens_nothing(client, game):
    mine, theirs = game.seats.all()
    signature = mine.sign("link")
    altered = [f"{theirs.pk}-{signature}", f"{mine.pk}-{'a' * 26}", mine.token[:-1], "%00"]
    for token in [*altered, f"{'9' * 18}-{signature}", mine.token_for("reply")]:
        assert client.get(f"/play/{token}/").status_code == 404


@pytest.mark.parametrize("method", ["get", "head"])
def test_opening_any_page_of_a_link_writes_nothing(client, link, method):
    with CaptureQueriesContext(connection) as queries:
        for page in ("", f"?turn=1&move={TAKE}", "?turn=1&deck=1", "resign/", "new-link/"):
            assert getattr(client, method)(link + page).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_link_is_kept_from_caches_search_engines_and_other_sites(client, link):
    response = client.get(link)
    assert "no-store" in response["Cache-Control"]
    assert "noindex" in response["X-Robots-Tag"]
    assert response["Referrer-Policy"] in {"same-origin", "no-referrer"}


def test_an_old_link_shows_the_game_as_it_is_now(client, game, link):
    play(game, TAKE, OTHER_TAKE)
    assert move_form(client.get(link))["turn"] == "3"


def test_a_stale_form_is_refused_with_the_current_board(client, game, link):
    stale = move_form(client.get(link))
    play(game, TAKE, OTHER_TAKE)
    response = client.post(link, {**stale, "move": "reserve deck 1"})
    assert response.status_code == 409
    assert move_form(response)["turn"] == "3"
    assert len(log(game)) == 2


def test_a_form_sent_twice_is_played_once(client, game, link):
    assert [client.post(link, {"turn": 1, "move": TAKE}).status_code for _ in "12"] == [302, 302]
    assert len(log(game)) == 1


@pytest.mark.parametrize("turn", [{}, {"turn": ""}, {"turn": "x"}, {"turn": "9" * 5000}])
def test_a_form_without_a_turn_is_not_played(client, game, link, turn):
    assert client.post(link, {**turn, "move": TAKE}).status_code == 400
    assert log(game) == []


@pytest.mark.parametrize("move", ["pass", "\0", '"><script>alert(1)</script>'])
def test_a_refused_move_comes_back_escaped_for_correction(client, game, link, move):
    response = client.post(link, {"turn": 1, "move": move})
    assert response.status_code == 422
    assert "<script>alert" not in response.text
    assert move_form(response)["move"] == move


def test_the_signed_in_route_refuses_forged_moves(client, game, ada):
    client.force_login(ada)
    board = game.get_absolute_url()
    assert client.post(board, {"turn": 1, "move": TAKE}).status_code == 403
    assert client.post(board, {**move_form(client.get(board)), "move": TAKE}).status_code == 302


def test_a_spectator_cannot_act_and_a_stranger_cannot_look(game, staff, cleo):
    client, board = Client(), game.get_absolute_url()
    client.force_login(staff)
    for page in ("", "resign/", "new-link/"):
        assert client.post(board + page, {"turn": 1, "move": TAKE}).status_code == 403
    client.force_login(cleo)
    assert client.get(board).status_code == 404


def test_a_link_can_resign(client, game, link):
    assert client.post(f"{link}resign/", follow=True).status_code == 200
    assert log(game) == [("leave 0", "page")]


@pytest.mark.parametrize("by", ["page", "rest"])
def test_a_replaced_link_dies_and_the_new_one_goes_only_by_mail(
    api, client, game, link, ada, deliver, by
):
    deliver()
    if by == "page":
        response = client.post(f"{link}new-link/")
    else:
        response = api(ada).post(url(game, "replace-link"))
    seat, [mail] = fresh(game).seat_at(0), deliver()
    assert response.status_code == 200
    assert seat.token not in response.text
    assert mail.to == [ada.email]
    assert seat.link in mail.body
    links = [link, seat.link, game.seat_at(1).link]
    assert [client.get(each).status_code for each in links] == [404, 200, 200]


def test_tokens_stay_out_of_logs_even_in_a_crash(client, game, link, ada, caplog, monkeypatch):
    seat, ticket, key = game.seat_at(0), tickets.issue(ada.email), api_tokens.issue(ada, "test")

    def crash(*args):
        raise RuntimeError(f"{seat.token} {ticket.link} {key}")

    [handler] = settings.LOGGING["root"]["handlers"]
    formatter = settings.LOGGING["formatters"][settings.LOGGING["handlers"][handler]["formatter"]]
    monkeypatch.setattr("games.play.turns.play", crash)
    client.raise_request_exception = False
    assert client.post(link, {"turn": 1, "move": TAKE}).status_code == 500
    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    text = import_string(formatter["class"])().format(record)
    assert "RuntimeError" in text
    assert not any(secret in text for secret in (seat.sign("link"), ticket.sign("link"), key))

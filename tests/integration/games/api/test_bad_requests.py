from base64 import b64encode
from unittest import mock

import pytest

from games.models import Game
from tests.support.rest import TAKE, create, log, problem, send, url

INVALID = (400, "invalid")
PLAYERS = '"players": ["ada@example.org", "ben@example.org"]'


def post(client, path, body, content_type="application/json"):
    return client.generic("POST", path, body, content_type)


def short(value):
    return ascii(value)[:50]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"null", b"[]", b"7", b'"pass"', b"{}", b"\xff\xfe\x00", b"\0", b"[" * 100_000],
    ids=short,
)
def test_a_body_that_is_no_fit_object_is_invalid(api, game, ada, body):
    for path in ("/api/v1/games/", url(game, "moves")):
        assert problem(post(api(ada), path, body)) == INVALID


@pytest.mark.parametrize(
    "turn", ["null", "true", '"x"', "1.5", "[1]", "{}", "NaN", "1e999", "9" * 5000], ids=short
)
def test_a_turn_that_is_no_integer_is_invalid(api, game, ada, turn):
    body = f'{{"turn": {turn}, "move": "{TAKE}"}}'
    assert problem(post(api(ada), url(game, "moves"), body)) == INVALID


@pytest.mark.parametrize("move", ["null", "7", "true", '["pass"]', "{}", r'"\u0000"', r'"\ud800"'])
def test_a_move_that_is_no_text_is_invalid(api, game, ada, move):
    body = f'{{"turn": 1, "move": {move}}}'
    assert problem(post(api(ada), url(game, "moves"), body)) == INVALID


@pytest.mark.parametrize("field", ["players", "turn_seconds", "on_timeout", "start", "deal"])
def test_no_field_of_a_new_game_takes_a_wild_value(api, staff, field):
    wild = [r'"\u0000"', r'"\ud800"', r'{"\ud800": 1}', "9" * 400, "-7", "1e999", "[[]]", "[1, 2]"]
    client = api(staff)
    for value in wild:
        body = f'{{{PLAYERS}, "{field}": {value}}}'
        assert problem(post(client, "/api/v1/games/", body)) == INVALID, value
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        '"ben"',
        "null",
        r'"b\u0000@example.org"',
        r'"b@\ud800.org"',
        r'"b@example.org\r\nBcc: c@example.org"',
        f'"{"b" * 300}@example.org"',
    ],
    ids=short,
)
def test_a_bad_address_is_invalid_and_its_place_is_named(api, ada, address):
    response = post(api(ada), "/api/v1/games/", f'{{"players": ["{ada.email}", {address}]}}')
    assert problem(response) == INVALID
    assert response.json()["errors"][0]["field"] == "players.1"


def test_a_deal_for_another_number_of_players_is_invalid(api, staff, game, ada, ben, cleo):
    response = create(api(staff), ada, ben, cleo, deal=game.stored_deal)
    assert problem(response) == INVALID
    assert "4 nobles" in response.json()["detail"]


@pytest.mark.parametrize("position", ["x", "%00", "9" * 30, "9999-12-31 23:59:59-23:00"])
def test_a_made_up_cursor_is_never_a_server_error(api, game, ada, position):
    cursor = b64encode(f"p={position}".encode()).decode()
    for path in ("/api/v1/games/", url(game, "moves"), "/api/v1/me/turns/"):
        assert api(ada).get(path, {"cursor": cursor}).status_code in {200, 400}


def test_a_made_up_offset_is_never_a_server_error(api, game, ada):
    cursor = b64encode(b"o=" + b"9" * 30).decode()
    assert api(ada).get("/api/v1/games/", {"cursor": cursor}).status_code in {200, 400}


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic abc", "Bearer \xe9\0"])
def test_a_missing_or_wrong_token_is_401(api, game, header):
    response = api().get(url(game), headers={"Authorization": header})
    assert problem(response) == (401, "unauthenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_neither_a_session_nor_a_switched_off_account_opens_the_api(api, client, game, ada):
    client.force_login(ada)
    assert client.get(url(game)).status_code == 401
    ada.is_active = False
    ada.save()
    assert api(ada).get(url(game)).status_code == 401


def test_the_frameworks_own_errors_are_problem_documents(api, game, ada):
    client, moves = api(ada), url(game, "moves")
    assert problem(client.get("/api/v1/nothing/")) == (404, "not_found")
    assert problem(client.get(url(10**30))) == (404, "not_found")
    assert problem(client.delete(url(game))) == (405, "method_not_allowed")
    assert problem(post(client, moves, "turn=1", "text/plain")) == (415, "unsupported_media_type")
    assert problem(post(client, moves, " " * 2**21)) == (413, "too_large")


def test_a_crash_is_a_problem_document_and_plays_nothing(api, game, ada):
    client = api(ada)
    client.raise_request_exception = False
    with mock.patch(
        "splendor_site.mail.outbox.queue.enqueue_many", side_effect=RuntimeError("internals")
    ):
        response = send(client, game, 1, TAKE)
    assert problem(response) == (500, "server_error")
    assert b"internals" not in response.content
    assert log(game) == []

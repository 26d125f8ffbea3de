import json

import pytest

from tests.support.leagues import API, refusal

ODD = [None, True, -1, 1.5, 10**30, "", " ", "\0", "\ud800", "²", "x" * 600, [], [None], [[]], {}]
SETTINGS = {
    "name": "Spring",
    "turn_seconds": 3600,
    "on_timeout": "forfeit",
    "visibility": "public",
    "reach_places": 1,
    "reach_percent": 1,
    "max_outgoing": 1,
    "max_incoming": 1,
    "games_per_pair": 1,
    "rematch_days": 1,
}


@pytest.fixture(
    params=["league", "tournament", "settings", "entries", "start", "challenge", "move", "result"]
)
def route(request, ladder):
    """A function that sends text to one route, and a well-formed body for it."""
    ada, ben = ladder.entry["Ada"], ladder.entry["Ben"]
    table = ladder.challenge("Ben", "Ada")["id"]
    shape = {"format": "ladder", "table_size": 2, "in_person": False}
    scores = [{"entry": ada, "prestige": 15, "cards": 9}, {"entry": ben, "forfeit": True}]
    url, good = {
        "league": (f"{API}/leagues/", {"name": "Gems"}),
        "tournament": (f"{API}/leagues/{ladder.league}/tournaments/", SETTINGS | shape),
        "settings": (ladder.url(), SETTINGS),
        "entries": (ladder.url("entries"), {"emails": ["fay@example.org"], "accepted": True}),
        "start": (ladder.url("start"), {"tables": None}),
        "challenge": (ladder.url("challenges"), {"defender": ada}),
        "move": (f"{API}/entries/{ada}/move/", {"rung": 2, "reason": "Why not"}),
        "result": (f"{API}/tables/{table}/result/", {"scores": scores, "reason": "Why not"}),
    }[request.param]
    client = ladder.client("Cleo" if request.param == "challenge" else None)
    method = client.patch if request.param == "settings" else client.post
    return lambda text: method(url, text, content_type="application/json"), good


def spoiled(value):
    """Copies of a JSON value, each with one part replaced or left out."""
    yield from ODD
    if isinstance(value, dict):
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: part} for part in spoiled(value[key]))
    elif isinstance(value, list):
        yield value + value
        for index, item in enumerate(value):
            yield from ([*value[:index], part, *value[index + 1 :]] for part in spoiled(item))


def test_a_body_that_is_not_a_json_object_is_invalid(route):
    send, _ = route
    for text in ["{", "[]", "null", "7", '"name"', '{"name": NaN}']:
        assert refusal(send(text)) == (400, "invalid"), text


def test_no_spoiled_body_causes_a_server_error(route, sample):
    send, good = route
    for data in sample(list(spoiled(good)), every=3):
        assert send(json.dumps(data)).status_code in {200, 201, 400, 409}, data


@pytest.mark.parametrize(
    "setting",
    [{"name": " "}, {"reach_percent": 101}, {"max_outgoing": 0}, {"rematch_days": -1}],
    ids=str,
)
def test_a_setting_out_of_bounds_is_refused_by_name(new_ladder, setting):
    answer = new_ladder.organizer.patch(new_ladder.url(), setting, format="json")
    assert refusal(answer) == (400, "invalid")
    assert [error["field"] for error in answer.json()["errors"]] == list(setting)


def test_one_bad_address_enters_nobody(new_ladder):
    answer = new_ladder.post("entries", emails=["ada@example.org", "ben"])
    assert refusal(answer) == (400, "invalid")
    assert new_ladder.rows("entries") == []


@pytest.mark.parametrize("kind", ["leagues", "tournaments", "tables"])
def test_an_id_too_large_for_the_database_is_not_found(api, ada, kind):
    assert api(ada).get(f"{API}/{kind}/{'9' * 30}/").status_code == 404

from datetime import datetime, timedelta

import pytest

from games import rules
from games.models import Terms
from splendor_site.accounts.services import people
from tests.support.games import fresh, play, play_out, start_game
from tests.support.rest import OTHER_TAKE, TAKE, problem, url

GEMS = ["white", "blue", "green", "red", "black"]


def test_a_new_game_has_the_documented_shape(api, game, ben):
    body = api(ben).get(url(game)).json()
    decks = game.stored_deal["decks"]
    expected = {
        "id": game.pk,
        "status": "active",
        "turn": 1,
        "to_move": 0,
        "you": 1,
        "bank": {**dict.fromkeys(GEMS, 4), "gold": 5},
        "market": {level: deck[:4] for level, deck in decks.items()},
        "decks": {"1": 36, "2": 26, "3": 16},
        "nobles": game.stored_deal["nobles"],
        "result": None,
    }
    assert {key: body[key] for key in expected} == expected
    assert body["seats"][0] == {
        "name": "Ada",
        "player": game.seat_at(0).player_id,
        "bot": None,
        "reserve_seconds": 0,
        "away_until": None,
        "points": 0,
        "left": False,
        "tokens": dict.fromkeys([*GEMS, "gold"], 0),
        "bonuses": dict.fromkeys(GEMS, 0),
        "cards": [],
        "nobles": [],
        "reserved": [],
    }
    assert body["deadline"].endswith("Z")
    assert datetime.fromisoformat(body["deadline"]) == game.started_at + timedelta(hours=48)


def test_a_nameless_player_is_not_named_after_their_address(api, ada):
    game = start_game(ada, people.account_for("shy@example.org"))
    response = api(ada).get(url(game))
    assert response.json()["seats"][1]["name"].startswith("Player ")
    assert b"shy" not in response.content


@pytest.mark.parametrize("route", ["", "legal-moves", "moves", "record"])
def test_a_hidden_game_reads_like_one_that_does_not_exist(api, game, cleo, route):
    hidden, absent = (api(cleo).get(url(number, route)) for number in (game.pk, game.pk + 1))
    assert problem(hidden) == (404, "not_found")
    assert hidden.content == absent.content


def test_staff_and_organizers_are_spectators(api, game, staff, cleo):
    game.terms.organizers.add(cleo)
    assert [api(user).get(url(game)).json()["you"] for user in (staff, cleo)] == [None, None]


def test_any_player_may_watch_a_public_game(api, ada, ben, cleo):
    game = start_game(ada, ben, visibility=Terms.Visibility.PUBLIC)
    assert api(cleo).get(url(game)).json()["you"] is None


def test_only_the_player_on_turn_has_legal_moves(api, game, ada, ben, staff):
    body = api(ada).get(url(game, "legal-moves")).json()
    assert body["turn"] == 1
    assert len(set(body["moves"])) == 10 + 5 + 12 + 3
    assert {TAKE, "take red red", "reserve deck 3"} <= set(body["moves"])
    for user in (ben, staff):
        assert api(user).get(url(game, "legal-moves")).json() == {"turn": 1, "moves": []}


def test_the_log_is_oldest_first_and_comes_in_pages(api, game, ben):
    play(game, TAKE, OTHER_TAKE, "reserve deck 1")
    first = api(ben).get(url(game, "moves"), {"limit": 2}).json()
    last = api(ben).get(first["next"]).json()
    entries = first["results"] + last["results"]
    assert last["next"] is None
    assert all(entry.pop("at").endswith("Z") for entry in entries)
    assert [entry.pop("sentence")[:8] for entry in entries] == ["Ada took", "Ben took", "Ada rese"]
    assert not any(entry.pop("unreachable") for entry in entries)
    assert entries == [
        {"turn": 1, "seat": 0, "move": TAKE, "via": "api"},
        {"turn": 2, "seat": 1, "move": OTHER_TAKE, "via": "api"},
        {"turn": 3, "seat": 0, "move": "reserve deck 1", "via": "api"},
    ]


def test_the_log_cannot_be_rewritten(game):
    with pytest.raises(TypeError, match="append-only"):
        play(game, TAKE).log.get().save()


def test_an_unchanged_game_answers_304_until_a_move(api, game, ada):
    client = api(ada)
    known = {"If-None-Match": client.get(url(game))["ETag"]}
    unchanged = client.get(url(game), headers=known)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert unchanged["ETag"] == known["If-None-Match"]
    play(game, TAKE)
    assert client.get(url(game), headers=known).status_code == 200


def test_the_etag_of_a_compressed_answer_works_too(api, game, ada):
    gzip = {"Accept-Encoding": "gzip"}
    etag = api(ada).get(url(game), headers=gzip)["ETag"]
    assert api(ada).get(url(game), headers={**gzip, "If-None-Match": etag}).status_code == 304


def test_leaving_out_of_turn_changes_the_etag(api, ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    before = api(ada).get(url(game))["ETag"]
    api(cleo).post(url(game, "resign"))
    assert api(ada).get(url(game))["ETag"] != before


def test_the_record_waits_for_the_end_and_then_verifies(api, game, ada):
    assert problem(api(ada).get(url(game, "record"))) == (409, "game_not_over")
    play_out(game)
    record = api(ada).get(url(game, "record")).json()
    rules.check_record(record)
    body = api(ada).get(url(game)).json()
    assert (body["status"], body["to_move"], body["deadline"]) == ("finished", None, None)
    places = body["result"].pop("places")
    assert body["result"] == record["result"]
    assert [seat for seat, place in enumerate(places) if place == 1] == record["result"]["winners"]


def test_my_turns_lists_what_waits_for_me_nearest_deadline_first(api, ada, ben):
    slow = start_game(ada, ben, turn_seconds=9000)
    fast = start_game(ada, ben, turn_seconds=3600)
    start_game(ben, ada)
    play(start_game(ada, ben), TAKE)
    api(ben).post(url(start_game(ada, ben), "resign"))
    body = api(ada).get("/api/v1/me/turns/").json()
    assert [each["id"] for each in body["results"]] == [fast.pk, slow.pk]
    assert body["next"] is None
    assert body["results"][0] == api(ada).get(url(fresh(fast))).json()


def test_the_list_of_games_holds_only_the_callers(api, game, ada, ben, cleo):
    start_game(ben, cleo)
    assert [each["id"] for each in api(ada).get("/api/v1/games/").json()["results"]] == [game.pk]

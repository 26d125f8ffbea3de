"""Who may see and do what, and whose addresses they are shown."""

import re

import pytest

from tests.support.leagues import API, address, body

READ = [
    "tournaments/{id}",
    "tournaments/{id}/entries",
    "tournaments/{id}/tables",
    "tournaments/{id}/standings",
    "tables/{table}",
]
READ_LEAGUE = ["leagues/{league}", "leagues/{league}/tournaments"]
RUN = [
    ("post", "leagues/{league}/tournaments"),
    ("patch", "tournaments/{id}"),
    ("post", "tournaments/{id}/entries"),
    ("post", "tournaments/{id}/start"),
    ("post", "tables/{table}/result"),
    ("post", "entries/{entry}/move"),
    ("post", "entries/{entry}/withdraw"),
    ("post", "entries/{entry}/invite-again"),
]
PLAY = [("post", f"tournaments/{{id}}/{route}") for route in ("accept", "decline", "challenges")]


@pytest.fixture
def ask(ladder):
    """Sends a client to routes of a ladder on which Ben has beaten Ada."""
    table = ladder.beat("Ben", "Ada")
    ladder.invite("Fay")
    ladder.standings()
    ids = {"id": ladder.id, "league": ladder.league, "table": table["id"]}
    ids |= {"entry": ladder.entry["Ada"], "game": table["game"]}
    return lambda client, method, route: getattr(client, method)(f"{API}/{route.format(**ids)}/")


def statuses(ask, client, requests):
    return {request: ask(client, *request).status_code for request in requests}


def addresses_shown(ask, client):
    routes = [*READ, *READ_LEAGUE, "games/{game}", "me/events"]
    text = "".join(ask(client, "get", route).content.decode() for route in routes)
    return set(re.findall(r"\w+@example\.org", text))


def test_anyone_may_look_at_a_public_ladder_but_not_join_or_run_it(ask, ladder):
    ladder.configure(visibility="public")
    looks = [("get", route) for route in [*READ, "games/{game}"]]
    acts = RUN[1:] + PLAY[:2]
    assert statuses(ask, ladder.client("Zed"), looks) == dict.fromkeys(looks, 200)
    assert statuses(ask, ladder.client("Zed"), acts) == dict.fromkeys(acts, 403)


def test_a_private_game_is_open_to_its_organizer_but_not_to_other_players(new_ladder):
    new_ladder.invite("Ada", "Ben", "Cleo")
    for name in new_ladder.entry:
        body(new_ladder.post("accept", name))
    new_ladder.start()
    table = new_ladder.challenge("Ben", "Ada")
    assert new_ladder.game(table)["you"] is None
    assert new_ladder.client("Cleo").get(f"{API}/games/{table['game']}/").status_code == 404


@pytest.mark.full
def test_addresses_are_shown_only_to_their_owners_and_the_organizers(ask, ladder):
    ladder.configure(visibility="public")
    assert addresses_shown(ask, ladder.organizer) == set(map(address, ladder.entry))
    assert addresses_shown(ask, ladder.client("Ben")) == {address("Ben")}
    assert addresses_shown(ask, ladder.client("Fay")) <= {address("Fay")}
    assert addresses_shown(ask, ladder.client("Zed")) == set()


def test_inviting_an_address_does_not_reveal_its_owners_name(new_ladder, ada):
    assert new_ladder.invite("Ada")[0]["name"] is None


def test_a_player_without_a_name_is_shown_by_number(ladder):
    ladder.invite("Secret", accepted=True)
    assert re.fullmatch(r"Player \d+", ladder.standings()["Secret"]["name"])

"""The pages, by their addresses and form fields alone."""

import re

from django.test import Client
from django.urls import reverse

from games.accounts.services import people
from tests.support.games import person
from tests.support.leagues import API, address, body
from tournaments.ladder import Limits
from tournaments.models import League, Tournament
from tournaments.services import sweep

SETTINGS = {"name": "Winter", "turn_seconds": 86400, "on_timeout": "forfeit"}
SETTINGS |= {"visibility": "private", **Limits()._asdict()}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def page(name, *args):
    return reverse(f"tournaments:{name}", args=args)


def submit(client, url, **data):
    """Send a form that is to be accepted, and return the page that it leads to."""
    response = client.post(url, data, follow=True)
    assert (response.status_code, bool(response.redirect_chain)) == (200, True), url
    return response.content.decode()


def test_a_ladder_runs_from_founding_the_league_to_a_result_by_pages(ada, api, deliver):
    organizer = browser_of(ada)
    submit(organizer, page("new-league"), name="The Club")
    submit(organizer, page("new-ladder", League.objects.get().pk), **SETTINGS)
    pk = Tournament.objects.get().pk
    submit(organizer, page("organize", pk), emails="ada@example.org, ben@example.org")

    (invitation,) = deliver()
    link = re.search(r"http://\S+", invitation.body)[0]
    assert "Winter" in Client().get(link).content.decode()
    assert people.owner_of(address("Ben")) is None
    submit(Client(), link, name="Ben")
    submit(organizer, page("start", pk))

    def rows(route):
        return body(api(ada).get(f"{API}/tournaments/{pk}/{route}/"))["results"]

    ben, top = browser_of(people.owner_of(address("Ben"))), rows("standings")[0]["entry"]
    assert page("challenge", pk) in ben.get(page("tournament", pk)).content.decode()
    submit(ben, page("challenge", pk), defender=top)
    assert "already playing" in submit(ben, page("challenge", pk), defender=top)

    (table,) = rows("tables")
    loser = table["entries"].index(top)
    sheet = {f"seat{1 - loser}-prestige": 15, f"seat{1 - loser}-cards": 12}
    submit(organizer, page("result", table["id"]), **sheet, **{f"seat{loser}-forfeit": "on"})
    sweep.run()
    assert [row["name"] for row in rows("standings")] == ["Ben", "Ada"]


def test_each_page_opens_for_those_it_is_meant_for_and_keeps_addresses_private(ladder, staff):
    ended, playing = ladder.beat("Ben", "Ada"), ladder.challenge("Cleo", "Ada")
    ladder.invite("Fay")
    body(ladder.act_on("Eli", "withdraw"))
    sweep.run()
    shared = [page("league", ladder.league), *(page(n, ladder.id) for n in ("tournament", "games"))]
    organizers_only = [
        page("new-ladder", ladder.league),
        *(page(name, ladder.id) for name in ("organize", "settings")),
        *(page(name, ladder.entry["Ada"]) for name in ("move", "withdraw")),
        *(page("result", table["id"]) for table in (ended, playing)),
    ]
    organizer, player, outsider = map(browser_of, [staff, person("Cleo"), person("Zed")])
    for url in shared + organizers_only:
        found = [client.get(url).status_code for client in (organizer, player, outsider, Client())]
        assert found == [200, 200 if url in shared else 403, 404, 302], url
    for url in shared:
        shown = set(re.findall(r"\w+@example\.org", player.get(url).content.decode()))
        assert shown <= {address("Cleo")}, url

    ladder.configure(visibility="public")
    for url in shared[1:]:
        text = Client().get(url).content.decode()
        assert "Ada" in text
        assert "@example.org" not in text

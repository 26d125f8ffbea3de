"""Every route of a league, by page and by REST, in every role. A new route is found by itself."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from games.models import Seat
from tests.support.games import person
from tests.support.leagues import Contest, body
from tests.support.pages import browser_of
from tests.support.pasts import upload
from tournaments.api.urls import router
from tournaments.models import AuditLine, League, Member, Round
from tournaments.services import sweep
from tournaments.views.urls import urlpatterns

# What a player may use. All else is for organizers.
PLAYERS_PAGES = {
    "league",
    "audit",
    "champions",
    "leave-league",
    "tournament",
    "games",
    "cross-table",
    "bracket",
    "rungs",
    "export",
    "challenge",
    "entry",
    "table",
    "dispute",
    "concern",
    *["league-results", "ratings", "member", "friendly", "open-table", "sit-down", "get-up"],
    "new-report",
    "write-to-organizers",
    "league-calendar",
}
PUBLIC_PAGES = {
    "league",
    "league-results",
    "ratings",
    "champions",
    "member",
    "feed",
    "league-calendar",
    "write-to-organizers",
}
PUBLIC_READS = {
    *["league-detail", "league-tournaments", "league-champions", "league-past-champions"],
    *["league-ratings", "league-history", "member-head-to-head"],
}
EMPTY_MESSAGE = {("league-messages", "post"): 400}
FOR_VISITORS = {
    "feed",
    "embed",
    "league-dates",
}  # The same for everyone, and missing while private.
PLAYERS_READS = {
    "league-detail",
    "league-tournaments",
    "league-organizers",
    "league-announcements",
    "league-audit",
    "league-champions",
    "tournament-detail",
    "tournament-entries",
    "tournament-rounds",
    "tournament-tables",
    "tournament-standings",
    "tournament-rung-changes",
    "tournament-ties",
    "entry-detail",
    "table-detail",
    *["league-clubmates", "league-open-tables", "tournament-reports"],
    *PUBLIC_READS,
}
PLAYERS_ACTS = {
    "league-accept",
    "league-decline",
    "league-leave",
    "league-messages",
    "tournament-accept",
    "tournament-decline",
    "tournament-join",
    "tournament-challenges",
    "table-dispute",
    "table-concerns",
    *["league-friendlies", "league-open-tables", "open-table-join", "open-table-leave"],
    "tournament-reports",
}


@pytest.fixture
def ids(api, staff, ada):
    """Of a Swiss that Ada organizes and plays in. Ben plays too, and Cleo's entry is the target."""
    contest = Contest(api, ada, format="swiss", table_size=2)
    contest.invite("Ada", "Ben", "Cleo", "Dev")
    for name in ("Ben", "Cleo", "Dev"):
        body(contest.post("accept", name))
    contest.start(["Cleo", "Dev"], ["Ada", "Ben"])
    sweep.run()
    Contest(api, person("Rival"))
    champion = body(contest.of_league("past-champions", name="Cleo", year=2020), 201)["id"]
    played = [contest.entry["Cleo"], contest.entry["Dev"]]
    url, concern = f"/api/v1/tables/{contest.tables()[0]['id']}/concerns/", {"text": "Too quick"}
    return {
        "concerns": body(contest.client("Cleo").post(url, concern), 201)["id"],
        "imports": body(upload(contest, "Date,Winner,Loser | 2024-01-05,Cleo,Dev"))["id"],
        "champions": champion,
        "past-champions": champion,
        "open-tables": body(contest.of_league("open-tables", "Cleo", seats=4), 201)["id"],
        "reports": body(contest.post("reports", "Cleo", places=played), 201)["id"],
        "leagues": contest.league,
        "tournaments": contest.id,
        "entries": contest.entry["Cleo"],
        "tables": contest.tables()[0]["id"],
        "rounds": Round.objects.get().pk,
        "members": Member.objects.get(user=person("Cleo")).pk,
        "player": ada.pk,
    }


def page_routes(ids):
    for pattern in urlpatterns:
        if "pk" in (names := pattern.pattern.converters) and pattern.name not in FOR_VISITORS:
            values = {"pk": ids[str(pattern.pattern).split("/")[0]], "player": ids["player"]}
            url = reverse(f"tournaments:{pattern.name}", kwargs={n: values[n] for n in names})
            yield from ((pattern.name, method, url) for method in ("get", "post"))


def rest_routes(ids):
    for pattern in router.urls:
        if "pk" in pattern.pattern.regex.groupindex:
            pk = ids[re.search(r"[\w-]+", str(pattern.pattern))[0]]
            url = reverse(f"api:{pattern.name}", args=[pk])
            yield from (
                (pattern.name, m, url) for m in list(pattern.callback.actions) if m != "head"
            )


def statuses(client, routes):
    return {(name, m): getattr(client, m)(url).status_code for name, m, url in routes}


def other_than(found, *expected):
    assert found
    return {route: status for route, status in found.items() if status not in expected}


@pytest.mark.full
def test_visitors_other_leagues_organizers_and_players_change_nothing(ids, api):
    logged = AuditLine.objects.count()
    pages, rest = list(page_routes(ids)), list(rest_routes(ids))
    assert other_than(statuses(Client(), pages), 302, 405) == {}
    assert other_than(statuses(api(), rest), 401) == {}

    rival = person("Rival")
    assert other_than(statuses(browser_of(rival), pages), 404, 405) == {}
    assert other_than(statuses(api(rival), rest), 404) == {}

    pages = [route for route in pages if route[0] not in PLAYERS_PAGES]
    rest = [r for r in rest if r[0] not in (PLAYERS_READS if r[1] == "get" else PLAYERS_ACTS)]
    for user in (person("Ben"), person("Operator")):
        assert other_than(statuses(browser_of(user), pages), 403, 405) == {}
        assert other_than(statuses(api(user), rest), 403) == {}
    assert AuditLine.objects.count() == logged


@pytest.mark.full
def test_making_a_league_public_opens_these_routes_and_no_other(ids, api):
    League.objects.update(public=True)
    logged, rival = AuditLine.objects.count(), person("Rival")
    for pages, rest in ((Client(), api()), (browser_of(rival), api(rival))):
        opened = other_than(statuses(pages, page_routes(ids)), 302, 404, 405)
        assert {name for name, _method in opened} == PUBLIC_PAGES - FOR_VISITORS
        opened = other_than(statuses(rest, rest_routes(ids)), 401, 404)
        assert opened == {(name, "get"): 200 for name in PUBLIC_READS} | EMPTY_MESSAGE
    assert AuditLine.objects.count() == logged


@pytest.mark.parametrize("name", ["Ada", "Ben"])
@pytest.mark.full
def test_no_page_shows_a_seats_link_and_only_organizers_see_addresses(ids, api, name):
    user, text = person(name), ""
    for client, routes in ((browser_of(user), page_routes(ids)), (api(user), rest_routes(ids))):
        for route, method, url in routes:
            if method == "get":
                response = client.get(url)
                is_open = name == "Ada" or route in PLAYERS_PAGES | PLAYERS_READS
                assert not is_open or response.status_code in {200, 302, 400, 405}, url
                text += response.text
    assert not any(seat.token in text for seat in Seat.objects.all())
    assert len(set(re.findall(r"\w+@example\.org", text))) == (4 if name == "Ada" else 1)


@pytest.mark.full
def test_an_organizers_empty_post_to_any_route_is_no_server_error(ids, api, ada):
    last = ("leave", "close", "sign-off")
    for client, routes in ((api(ada), rest_routes(ids)), (browser_of(ada), page_routes(ids))):
        ordered = sorted(routes, key=lambda route: any(word in route[0] for word in last))
        assert max(statuses(client, ordered).values()) < 500

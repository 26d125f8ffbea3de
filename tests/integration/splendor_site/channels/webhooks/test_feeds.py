from games.models import Event
from tests.support.games import play, start_game
from tests.support.leagues import API, Contest, body
from tests.support.rest import TAKE


def feed(client, after=0, route="me", **query):
    return body(client.get(f"{API}/{route}/events/", {"after": after, **query}))


def types(page):
    return [event["type"] for event in page["results"]]


def test_a_player_hears_of_their_own_turns_and_of_no_other_table(api, ada, ben, cleo, game):
    start_game(ben, cleo)
    first = feed(api(ada))
    assert types(first) == ["game.started", "game.turn"]
    play(game, TAKE, TAKE)
    assert types(feed(api(ada), first["cursor"])) == ["game.moved", "game.moved", "game.turn"]


def test_pages_repeat_nothing(api, ada, game):
    play(game, TAKE, TAKE)
    client, page, seen = api(ada), feed(api(ada), limit=2), []
    while page["next"]:
        seen += page["results"]
        page = body(client.get(page["next"]))
    assert seen + page["results"] == feed(client)["results"]


def test_an_event_that_commits_after_a_later_one_is_not_missed(api, ada):
    slow, _quick = (Event.objects.create(kind=kind, player=ada) for kind in ("slow", "quick"))
    Event.objects.filter(pk=slow.pk).delete()  # As a reader sees it before its commit.
    first = feed(api(ada))
    slow.save()
    assert (types(first), types(feed(api(ada), first["cursor"]))) == (["quick"], ["slow"])


def test_a_leagues_feed_shows_private_games_to_organizers_only(api, staff):
    contest = Contest(api, staff)
    contest.admit("Ada", "Ben", "Cleo")
    contest.start()
    contest.beat("Ben", "Ada")
    contest.standings()
    organizer, member = (
        set(types(feed(contest.client(n), route=f"leagues/{contest.league}")))
        for n in (None, "Cleo")
    )
    assert {"challenge.made", "result.recorded", "standings.changed"} <= member
    assert organizer - member == {"game.started", "game.turn", "game.moved", "game.finished"}
    assert {"challenge.made", "result.recorded"} <= set(types(feed(contest.client("Ada"))))
    assert contest.of_league("events", by="Zed").status_code == 404

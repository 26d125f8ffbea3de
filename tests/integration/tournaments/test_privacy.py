"""What outsiders and other members get of a league. `test_audiences` sweeps the whole site."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.models import Game
from splendor_site.ops.staff import bans
from tests.support.games import person
from tests.support.leagues import API, Contest, body
from tests.support.pages import browser_of, page
from tests.support.pasts import set_league
from tournaments.models import AuditLine, League, Report, Result, Tournament
from tournaments.selectors.archive import Archive


@pytest.fixture
def ladder(open_ladder):
    return open_ladder("Ada", "Ben", "Cleo", visibility="public", joining="approved")


def readers_of(word, api, paths):
    def reads(user):
        browser, client = browser_of(user) if user else Client(), api(user)
        return any(word in (client if API in p else browser).get(p).text for p in paths)

    people = {"Visitor": None} | {name: person(name) for name in ("Ada", "Cleo")}
    return {name for name, user in people.items() if reads(user)}


def count_report(contest, reason):
    places = [contest.entry["Ben"], contest.entry["Ada"]]
    report = body(contest.post("reports", "Ben", places=places), 201)["id"]
    return body(contest.organizer.post(f"{API}/reports/{report}/count/", {"reason": reason}))


def test_the_reason_on_a_report_is_for_its_players_and_the_organizers(ladder, api):
    table = count_report(ladder, "Hush")["table"]
    paths = [page("table", table), f"{API}/tables/{table}/", page("audit", ladder.league)]
    assert readers_of("Hush", api, paths) == {"Ada"}


def test_the_reason_for_a_ruling_is_for_the_league(ladder, api):
    table = ladder.beat("Ben", "Ada")
    body(ladder.rule(table, "void", reason="Hush"))
    for path in (page("table", table["id"]), ladder.url("tables"), ladder.url("rung-changes")):
        assert readers_of("Hush", api, [path]) == {"Ada", "Cleo"}
    game = f"/games/{table['game']}/"
    assert readers_of("Hush", api, [game, API + game]) == {"Ada"}
    assert ladder.game(table)["ruling"]["reason"] == "Hush"


def test_the_upgrade_leaves_a_reports_reason_on_the_report_alone(ladder):
    table = ladder.beat("Ben", "Ada")
    body(ladder.rule(table, "void", reason="Stays"))
    counted = count_report(ladder, "Hush")["table"]
    copy = Game.objects.get(pk=ladder.challenge("Cleo", "Ada")["game"])
    Game.objects.filter(pk=copy.pk).update(stored_ruling={"scores": [], "reason": "Hush"})
    Result.objects.filter(table=counted).update(reason="Hush", game=copy)
    AuditLine.objects.filter(act="report.counted").update(reason="Hush")
    import_module("tournaments.migrations.0009_private_report_reasons").remove_copies(apps, None)
    for model in (Result, AuditLine):
        assert set(model.objects.values_list("reason", flat=True)) == {"", "Stays"}
    assert {game.ruling.reason for game in Game.objects.all()} == {"", "Stays"}
    assert Report.objects.get().reason == "Hush"


@pytest.mark.full
def test_a_public_season_shows_neither_its_private_league_nor_its_rating_history(ladder, api):
    ladder.beat("Ben", "Ada")
    ladder.standings()
    profile, link = person("Ben").get_absolute_url(), Tournament.objects.get().join_link
    for path in (profile, link):
        assert Client().get(path).status_code == 200
        assert readers_of("The Club", api, [path]) == {"Ada", "Cleo"}
    assert readers_of("Rating", api, [page("entry", ladder.entry["Ben"])]) == {"Ada", "Cleo"}
    career = body(api().get(API + profile))
    assert (career["ratings"], len(career["head_to_head"])) == ([], 1)


def test_a_public_league_shows_no_step_or_player_of_a_private_season(ladder, api, staff):
    private = Contest(api, staff, ladder.league)
    private.admit("Ada", "Shy")
    private.start()
    private.beat("Shy", "Ada")
    ladder.beat("Ben", "Ada")
    ladder.standings()
    set_league(ladder, public=True)
    league, ada = League.objects.get(), person("Ada")
    whole, shown = (
        Archive(league, v).rating_history(ada.memberships.get().pk) for v in (ada, None)
    )
    assert (len(whole), shown) == (3, [whole[0], whole[2]])
    assert Client().get(person("Shy").get_absolute_url()).status_code == 302


def test_a_join_link_opens_nothing_while_its_only_organizer_is_banned(new_ladder, staff):
    new_ladder.configure(joining="open")
    season = Tournament.objects.get()
    bans.ban(person("Olga"), by=staff, reason="Spam")
    assert Client().get(season.join_link).status_code == 404
    assert new_ladder.post("join", "Ada", token=season.token).status_code == 404
    bans.lift(person("Olga"))
    assert "The Club" in Client().get(season.join_link).text

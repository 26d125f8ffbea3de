"""The table of evidence, the rule on moves by API, and concerns."""

import random
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import bots, rules, selectors
from games.models import Review, Seat, Via
from games.play import turns
from splendor_site.accounts.models import User
from tests.support.games import fresh, person, sensible_move, start_game
from tests.support.leagues import API, body, refusal
from tests.support.pages import browser_of, fill_in, page, prefilled, submit
from tests.support.pasts import set_league
from tests.support.rest import TAKE
from tests.support.reviews import make_automatic
from tournaments.models import Concern, Table
from tournaments.services import sweep


def evidence(contest):
    return {row["name"]: row for row in contest.rows("fair-play")}


def store_accuracy(game, accuracy):
    Review.objects.create(game_id=game, status="ready", accuracy=accuracy)


def test_the_evidence_counts_accuracy_ways_and_times(open_ladder, clock, office):
    ladder = open_ladder("Ada", "Ben", "Cleo")
    game = fresh(ladder.challenge("Ben", "Ada")["game"])
    for turn in range(8):
        seat = (game := fresh(game)).seat_at(game.to_move)
        is_quick = seat.name == "Ben"
        clock.shift(timedelta(seconds=2 if is_quick else 600))
        via = Via.API if is_quick and turn > 1 else Via.PAGE
        turns.play(seat, game.turn, sensible_move(game), via)
    ladder.resign({"game": game.pk}, "Ada")
    store_accuracy(game.pk, [{"Ada": 70, "Ben": 96}[seat.name] for seat in game.lineup])
    later = fresh(open_ladder("Ada", "Ben", league=ladder.league).beat("Ben", "Ada")["game"])
    store_accuracy(later.pk, [{"Ada": None, "Ben": 90}[seat.name] for seat in later.lineup])

    names = ("games_reviewed", "accuracy", "api_share", "median_reply_seconds")
    rows = evidence(ladder)
    assert [(name, *map(row.get, names)) for name, row in rows.items()] == [
        ("Ben", 2, 93, 0.75, 2),
        ("Ada", 2, 70, 0, 600),
        ("Cleo", 0, None, 0, None),
    ]
    assert rows["Cleo"]["league_accuracy"]["median"] == 81.5
    text = office.get(page("fair-play", ladder.id)).text
    for said in ("Strong players score high too", "no data on people", "from 70% to 93%", "75%"):
        assert said in text
    log = office.get(f"{game.get_absolute_url()}log/").text
    assert log.count("by API") == 4  # Three moves, and the resignation.
    assert ladder.get("fair-play", "Ada").status_code == 403
    assert browser_of(person("Ada")).get(page("fair-play", ladder.id)).status_code == 403


@pytest.mark.full
def test_the_queries_are_the_same_for_60_and_600_players(season, office):
    def queries(players):
        contest = season("swiss", "", online=True, table_size=4)
        contest.invite(*(f"P{number}" for number in range(players)), accepted=True)
        contest.start()
        for table in contest.tables():
            store_accuracy(table["game"], [70, 80, 90, None])
        for number, table in enumerate(contest.tables()[: players // 20]):
            url = f"{API}/tables/{table['id']}/concerns/"
            body(contest.client(f"P{number}").post(url, {"text": "Odd"}), 201)
            body(contest.act_on(f"P{number}", "disqualify", reason="Odd"))
        with CaptureQueriesContext(connection) as made:
            assert len(contest.rows("fair-play")) == players
            assert office.get(page("fair-play", contest.id)).status_code == 200
        return len(made)

    assert queries(60) == queries(600)


@pytest.mark.full
def test_a_player_who_follows_the_master_heads_the_table_after_five_games(season, settings):
    """To be quick, the master and the reviews search a tenth as deep as on a site, or less."""
    settings.REVIEW_SECONDS_PER_DAY, dice, started = 3600, random.Random(0), time.process_time()
    ways = {
        "Easy": bots.easy,
        "Strong": lambda view: bots.strong(view, dice.getrandbits(32)),
        "Master": lambda view: bots.master(view, dice.getrandbits(32), 1000),
    }
    names = ["Easy1", "Strong1", "Easy2", "Master1", "Strong2", "Easy3"]
    contest = season("round_robin", names, online=True, table_size=2, all_at_once=True)
    contest.start()
    for table in contest.tables():
        game = fresh(table["game"])
        while game.is_active:
            seat = game.seat_at(game.to_move)
            move = ways[seat.name[:-1]](selectors.sight(game, seat).view)
            game = turns.play(seat, game.turn, rules.write_move(move), Via.PAGE).seat.game
    make_automatic(visits=150)
    rows = evidence(contest)
    print({name: row["accuracy"] for name, row in rows.items()}, time.process_time() - started)
    assert [row["games_reviewed"] for row in rows.values()] == [5] * 6
    assert next(iter(rows)) == "Master1"


def test_a_league_can_forbid_people_to_move_by_api(ladder, office, api, client):
    game = fresh(ladder.challenge("Ben", "Ada")["game"])
    first, second = (ladder.client(seat.name) for seat in game.lineup)
    url = f"{API}/games/{game.pk}/"

    def move(player, turn, query=""):
        return player.post(f"{url}moves/{query}", {"turn": turn, "move": TAKE})

    body(move(first, 1), 201)
    settings = page("league-settings", ladder.league)
    submit(office, settings, **prefilled(office, settings) | {"api_moves": ""})
    off = (403, "api_moves_off")
    assert move(first, 1).status_code == 200  # It was played before.
    assert refusal(move(second, 2)) == refusal(move(second, 2, "?dry_run=true")) == off
    assert refusal(first.put(f"{url}plan/", {"text": "take red red"})) == off
    assert move(ladder.client("Eli"), 2).status_code == 404
    assert "Only bot accounts" in browser_of(person("Eli")).get(page("league", ladder.league)).text
    client.post(game.seat_at(1).link, {"turn": 2, "move": TAKE})
    assert fresh(game).turn == 3

    friendly = start_game(ada := person("Ada"), person("Ben"))
    body(api(ada).post(f"{API}/games/{friendly.pk}/moves/", {"turn": 1, "move": TAKE}), 201)
    fill_in(office, settings, api_moves="on")
    body(move(first, 3), 201)


def test_the_rule_holds_in_a_later_season_but_not_for_a_bot_account(open_ladder):
    set_league(earlier := open_ladder("Ada"), api_moves=False)
    ladder = open_ladder("Ada", "Ben", league=earlier.league)
    seat = Seat.objects.get(game=ladder.challenge("Ben", "Ada")["game"], index=0)
    url, move = f"{API}/games/{seat.game_id}/moves/", {"turn": 1, "move": TAKE}
    assert refusal(ladder.client(seat.name).post(url, move)) == (403, "api_moves_off")
    User.objects.filter(pk=seat.player_id).update(owner=person("Owner"))
    assert turns.play(seat, 1, TAKE, Via.API).entry.via == Via.API


def test_a_concern_by_link_reaches_only_the_organizers_once(ladder, client, office, mailed):
    table = ladder.challenge("Ben", "Ada")
    link = Seat.objects.get(game=table["game"], player=person("Ada")).link
    mailed()
    assert "concern/" in client.get(link).text
    for _ in range(2):
        assert "Sent to the organizers" in submit(client, f"{link}concern/", text="<b>Too fast")
    [(reader, email)] = mailed().items()
    assert (reader not in ladder.entry, email.count("<b>Too fast")) == (True, 1)
    assert f"Game {table['game']} (" in email
    [concern] = ladder.rows("concerns")
    assert (concern["by"], concern["table"], concern["closed_at"]) == ("Ada", table["id"], None)
    assert "&lt;b&gt;Too fast" in office.get(page("fair-play", ladder.id)).text
    assert "Ada has reported a concern" in office.get(page("organize", ladder.id)).text
    assert ladder.get("concerns", "Ben").status_code == 403
    assert "Closed the concern of Ada" in submit(office, page("close-concern", concern["id"]))
    assert body(ladder.organizer.post(f"{API}/concerns/{concern['id']}/close/"))["closed_at"]


def test_concerns_are_for_members_and_are_limited(open_ladder):
    ladder = open_ladder("Ada", "Ben", "Cleo", visibility="public")
    table = ladder.beat("Ben", "Ada")
    sweep.run()
    url = f"{API}/tables/{table['id']}/concerns/"
    assert refusal(ladder.client("Eve").post(url, {"text": "Odd"})) == (403, "not_a_member")
    assert refusal(ladder.client("Cleo").post(url, {"text": " "})) == (400, "invalid")
    submit(browser_of(person("Cleo")), page("concern", table["id"]), text="Odd")
    sent = [ladder.client("Cleo").post(url, {"text": f"Odd {n}"}).status_code for n in range(5)]
    assert sent == [201, 201, 201, 201, 429]
    assert Concern.objects.filter(table=Table.objects.get()).count() == 5

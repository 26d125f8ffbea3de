"""The pace table, the Games tab's turns, and what Organize asks of an organizer."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clocks import holidays
from games.models import Game, Seat
from splendor_site.mail.outbox.models import Message
from tests.support.days import Days
from tests.support.games import person
from tests.support.leagues import API, body
from tests.support.paced import HOUR, duel, large_season, move, pace_of
from tests.support.page_reader import page_for
from tests.support.pages import page

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
PACE = ["turns_timed", "time_taken", "bank_used_seconds", "timeouts"]


@pytest.fixture
def days(db, clock):
    return Days(clock, MONDAY, looks=2)


def test_the_longest_wait_comes_first_and_a_move_makes_it_a_turn(days, season):
    contest, game = duel(season)
    days.up(hours=5)
    ada, ben = contest.rows("pace")
    assert (ada["entry"], ada["name"], ben["name"]) == (contest.entry["Ada"], "Ada", "Ben")
    assert (ada["waiting_games"], ada["longest_wait_seconds"]) == (1, 5 * HOUR)
    assert (ada["mean_turn_seconds"], ada["timeouts"]) == (None, 0)
    assert (ben["waiting_games"], ben["longest_wait_seconds"]) == (0, 0)
    for hours in (0, 2, 1):
        days.up(hours=hours)
        move(game)
    assert [(row["name"], row["mean_turn_seconds"]) for row in contest.rows("pace")] == [
        ("Ben", 2 * HOUR),
        ("Ada", 3 * HOUR),
    ]
    assert contest.get("pace", by="Ada").status_code == 403


def held_mail(days, contest):
    days.up(hours=30, mail_leaves=False)


def outage(days, contest):
    days.down(hours=30)


def pause(days, contest):
    days.up(seconds=0)
    body(contest.of_league("pause", reason="Break"))
    days.up(hours=30)
    body(contest.of_league("resume", reason="Back"))


def holiday(days, contest):
    holidays.book(person("Ada"), MONDAY.date())
    days.up(hours=15)
    assert pace_of(contest)["Ada"]["holiday_seconds"] == 15 * HOUR


@pytest.mark.parametrize("wait", [held_mail, outage, pause, holiday])
def test_a_wait_that_is_not_the_players_fault_does_not_count(days, season, wait):
    contest, game = duel(season)
    wait(days, contest)
    assert pace_of(contest)["Ada"]["longest_wait_seconds"] == 0
    days.up(hours=2)
    assert pace_of(contest)["Ada"]["longest_wait_seconds"] == 2 * HOUR
    move(game)
    assert pace_of(contest)["Ada"]["mean_turn_seconds"] == 2 * HOUR


def test_a_quiet_weekend_does_not_count(days, season):
    days.jump_to(MONDAY + timedelta(days=4))
    contest, game = duel(season, quiet_weekends=True)
    days.up(days=3)
    move(game)
    assert pace_of(contest)["Ada"]["mean_turn_seconds"] == 24 * HOUR


def test_a_planned_move_takes_no_time_and_a_resignation_is_no_turn(days, season):
    contest, game = duel(season)
    plan = {"choices": ["reserve deck 1"]}
    body(contest.client("Ben").put(f"{API}/games/{game.pk}/plan/", plan, format="json"))
    days.up(hours=4)
    move(game)
    days.up(hours=9)
    contest.resign({"game": game.pk}, "Ada")
    turns = {name: (r["turns"], r["mean_turn_seconds"]) for name, r in pace_of(contest).items()}
    assert turns == {"Ada": (1, 4 * HOUR), "Ben": (1, 0)}


def test_the_time_bank_and_timeouts_are_counted_and_an_upgrade_finds_the_same(days, season):
    contest, game = duel(season, turn_seconds=HOUR, reserve_seconds=2 * HOUR, on_timeout="autoplay")
    days.up(hours=2)
    assert pace_of(contest)["Ada"]["time_bank_used_seconds"] == HOUR
    days.up(hours=1)
    for _turn in range(2):
        move(game)
        days.up(hours=1)
    ada = pace_of(contest)["Ada"]
    assert Game.objects.get().is_finished
    assert (ada["timeouts"], ada["turns"], ada["time_bank_used_seconds"]) == (3, 3, 2 * HOUR)

    kept = list(Seat.objects.values_list(*PACE))
    Seat.objects.update(turns_timed=0, time_taken=timedelta(), bank_used_seconds=0, timeouts=0)
    import_module("games.migrations.0021_pace").estimate_paces(apps, None)
    assert list(Seat.objects.values_list(*PACE)) == kept


def test_organize_lists_a_slow_player_until_they_are_reminded(days, season, staff):
    contest, _game = duel(season)
    organize = page("organize", contest.id)
    days.up(hours=23)
    assert "Nothing needs you today" in page_for(staff, organize).text()
    days.up(hours=7)
    assert page_for(staff, organize).texts("#today li") == [
        "A game has waited 30 hours for Ada. Remind"
    ]
    body(contest.act_on("Ada", "remind"))
    assert page_for(staff, organize).texts("#today li") == []
    assert "Reminded" in page_for(staff, page("pace", contest.id)).text("tbody")


def test_organize_lists_a_dispute_and_an_applicant_but_not_the_players(season, staff):
    contest = season("swiss", "ABCD", online=True, table_size=2, visibility="public")
    contest.configure(joining="approved")
    contest.start(["A", "B"], ["C", "D"])
    contest.resign(table := contest.tables()[0], "B")
    body(contest.rule(table, "dispute", "B", "I slipped"))
    body(contest.post("join", "Eli"))
    organize = page_for(staff, page("organize", contest.id))
    dispute, applicant = organize.texts("#today li")
    assert ("B disputes a result: Game" in dispute, "I slipped" in dispute) == (True, True)
    assert applicant.startswith("Asked to join:")
    assert not organize.offers("Manage")
    assert len(page_for(staff, page("players", contest.id)).texts("li.row")) == 5


def test_organize_has_one_line_for_each_disputed_game_and_counts_the_rest(season, staff):
    contest = season("swiss", "ABCDEFGH", online=True, table_size=2)
    contest.start("AB", "CD", "EF", "GH")
    for table, name in zip(played := contest.tables(), "ACEG", strict=True):
        contest.resign(table, name)
    for reason in ("One", "Two", "Three"):
        body(contest.rule(played[0], "dispute", "A", reason))
    for table, name in zip(played, "BCEG", strict=True):
        body(contest.rule(table, "dispute", name, "Wrong"))
    organize = page_for(staff, page("organize", contest.id))
    first, _second, _third, rest = organize.texts("#today li")
    assert first.startswith(f"A and B dispute a result: Game {played[0]['game']} (A and B).")
    assert rest == "More disputed results: 1. Show all"
    assert "G disputes" in organize.follow("Show all").texts("#today li")[-1]
    assert page_for(staff, page("table", played[0]["id"])).texts("main .notice") == [
        "Disputed by A. One Two Three",
        "Disputed by B. Wrong",
    ]


@pytest.mark.full
def test_the_games_tab_says_who_is_on_turn_and_which_games_hold_up_the_round(days, season):
    contest = season("swiss", "ABCDEF", online=True, table_size=2)
    contest.start(["A", "B"], ["C", "D"], ["E", "F"])
    first, second, _third = contest.tables()
    days.up(hours=1, mail_leaves=False)
    games = page_for(person("A"), page("games", contest.id))
    assert "E to move, since Mon 1 Mar, 09:00 UTC" in games.text()
    assert games.texts("#holding-up li") == []
    assert "the clock is waiting: not notified yet" in games.text()
    contest.resign(first, "A")
    for _turn in range(10):
        move(second["game"])
    contest.standings()
    assert page_for(person("A"), page("games", contest.id)).texts("#holding-up li") == []
    days.up(hours=1)
    games = page_for(person("A"), page("games", contest.id))
    [behind] = games.texts("#holding-up li")
    assert ("E to move" in behind, games.text().count("E to move")) == (True, 1)


def test_forfeits_make_no_game_late_and_the_pace_table_has_no_zeros(days, season, staff):
    contest = season("swiss", "ABCDEF", online=True, table_size=2)
    contest.start(["A", "B"], ["C", "D"], ["E", "F"])
    days.up(hours=1, mail_leaves=False)
    pace = page_for(staff, page("pace", contest.id)).text("tbody")
    assert ("the clock is waiting: not notified yet" in pace, "Timeouts" in pace) == (True, False)
    for table, name in zip(contest.tables(), "AC", strict=False):
        contest.resign(table, name)
    days.up(hours=1)
    contest.standings()
    assert page_for(staff, page("games", contest.id)).texts("#holding-up li") == []


@pytest.mark.full
def test_the_pages_take_as_many_queries_for_600_players_as_for_60(days, api, staff, office):
    counts = []
    for players in (60, 600):
        contest = large_season(api, staff, players, rounds=1, slow_play_hours=12)
        Message.objects.update(state=Message.State.SENT, settled_at=timezone.now())
        contest.resign(table := contest.tables()[0], contest.names_at(table)[0])
        contest.standings()
        days.jump_to(timezone.now() + timedelta(hours=30))
        urls = [page(name, contest.id) for name in ("organize", "players", "pace", "games")]
        visits = [*((office, url) for url in urls), (contest.organizer, contest.url("pace"))]
        counts.append([])
        for client, url in visits:
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[-1].append(len(queries))
        assert contest.rows("pace")[0]["longest_wait_seconds"] == 30 * HOUR
    assert counts[0] == counts[1]

"""How games that end by themselves change a ladder and the league's ratings."""

import pytest

from games.models import Via
from games.play import turns
from tests.support.games import play_out, run_out
from tests.support.leagues import body
from tournaments import tasks
from tournaments.services import sweep

SEEDED = ["Ada", "Ben", "Cleo", "Dev", "Eli"]


def record(row):
    return row["points"], row["played"], row["won"], row["drawn"], row["lost"], row["rating"]


def test_a_winning_challenger_goes_directly_above_the_defender(ladder):
    ladder.beat("Dev", "Ben")
    rows = ladder.standings()
    assert list(rows) == ["Ada", "Dev", "Ben", "Cleo", "Eli"]
    assert [row["rank"] for row in rows.values()] == [1, 2, 3, 4, 5]
    assert record(rows["Dev"]) == (6, 1, 1, 0, 0, 1516)
    assert record(rows["Ben"]) == (0, 1, 0, 0, 1, 1484)
    assert record(rows["Ada"]) == (0, 0, 0, 0, 0, 1500)


def test_a_challenger_who_resigns_loses_and_stays_put(ladder):
    ladder.resign(ladder.challenge("Dev", "Ben"), "Dev")
    assert ladder.order() == SEEDED
    assert record(ladder.standings()["Dev"]) == (0, 1, 0, 0, 1, 1484)


def test_the_climb_goes_by_the_positions_when_the_game_ends(ladder):
    slow = ladder.challenge("Eli", "Cleo")
    ladder.beat("Cleo", "Ada")
    ladder.resign(slow, "Cleo")
    assert ladder.order() == ["Eli", "Cleo", "Ada", "Ben", "Dev"]


def test_a_challenger_never_moves_down_by_winning(ladder):
    slow = ladder.challenge("Eli", "Dev")
    ladder.beat("Eli", "Ada")
    ladder.resign(slow, "Dev")
    assert ladder.order() == ["Eli", "Ada", "Ben", "Cleo", "Dev"]


def test_a_defender_who_wins_from_below_does_not_climb(ladder):
    slow = ladder.challenge("Eli", "Dev")
    ladder.beat("Eli", "Ada")
    ladder.resign(slow, "Eli")
    assert ladder.order() == ["Eli", "Ada", "Ben", "Cleo", "Dev"]


def test_a_late_sweep_applies_a_result_before_what_happened_after_it(ladder):
    ladder.beat("Eli", "Ben")
    body(ladder.act_on("Ben", "withdraw"))
    assert ladder.order() == ["Ada", "Eli", "Cleo", "Dev"]


def test_beating_a_defender_who_has_left_is_rated_and_gains_their_place(ladder):
    table = ladder.challenge("Eli", "Ben")
    body(ladder.act_on("Ben", "withdraw"))
    ladder.resign(table, "Ben")
    assert ladder.order() == ["Ada", "Eli", "Cleo", "Dev"]
    assert ladder.figures("rating")["Eli"] == 1516


def test_a_timeout_is_a_loss(open_ladder, clock):
    ladder = open_ladder("Ada", "Ben", turn_seconds=48 * 3600)
    slow, waiting = ladder.names_at(table := ladder.challenge("Ben", "Ada"))
    run_out(table["game"], clock)
    assert ladder.order() == [waiting, slow]
    assert record(ladder.standings()[slow]) == (0, 1, 0, 0, 1, 1484)


def test_a_draw_changes_no_rung(ladder):
    turns.stop(ladder.challenge("Dev", "Ben")["game"], Via.API)
    assert ladder.order() == SEEDED
    assert record(ladder.standings()["Dev"]) == (3, 1, 0, 1, 0, 1500)


@pytest.mark.full
def test_a_game_played_to_its_end_becomes_the_tables_result(ladder):
    table = ladder.challenge("Ben", "Ada")
    play_out(table["game"])
    sweep.run()
    result = ladder.game(table)["result"]
    scores = {score["entry"]: score for score in ladder.table(table)["result"]["scores"]}
    for ours, theirs in [("place", "places"), ("prestige", "points"), ("cards", "cards")]:
        assert [scores[entry][ours] for entry in table["entries"]] == result[theirs]
    assert ladder.order()[0] == ("Ada" if scores[ladder.entry["Ada"]]["place"] == 1 else "Ben")


def test_ratings_are_shared_within_a_league_and_replayed_in_order_of_ending(ladder, open_ladder):
    sister = open_ladder("Ben", "Ada", league=ladder.league)
    unrelated = open_ladder("Ada", "Ben")
    slow = ladder.challenge("Ben", "Ada")
    sister.beat("Ada", "Ben")
    ladder.resign(slow, "Ada")
    assert sister.figures("rating") == pytest.approx({"Ada": 1498.5305, "Ben": 1501.4695})
    assert sister.figures("played") == {"Ada": 1, "Ben": 1}
    assert unrelated.figures("rating") == {"Ada": 1500, "Ben": 1500}


def test_the_end_of_a_game_wakes_the_task(ladder, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr("tournaments.receivers.wake", woken.append)
    with django_capture_on_commit_callbacks(execute=True):
        ladder.beat("Ben", "Ada")
    assert woken == [tasks.update_standings.name]


def test_the_scheduled_task_finds_a_game_whose_signal_was_lost(
    ladder, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=False):
        ladder.beat("Ben", "Ada")
    assert ladder.rows("standings")[0]["name"] == "Ada"
    assert tasks.update_standings.name in settings.CELERY_BEAT_SCHEDULE
    tasks.update_standings()
    assert ladder.rows("standings")[0]["name"] == "Ben"


def test_a_sweep_with_nothing_to_do_is_one_query(ladder, django_assert_num_queries):
    ladder.beat("Ben", "Ada")
    sweep.run()
    with django_assert_num_queries(1):
        sweep.run()

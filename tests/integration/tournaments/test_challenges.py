from datetime import timedelta

import pytest

from tests.support.leagues import address, body, refusal


def test_a_challenge_starts_a_game_with_the_table_in_seat_order(ladder):
    table = ladder.challenge("Cleo", "Ada")
    game = ladder.game(table, by="Cleo")
    assert (game["status"], game["turn"]) == ("active", 1)
    assert [seat["name"] for seat in game["seats"]] == list(map(ladder.name_of, table["entries"]))
    assert (table["challenger"], table["defender"]) == (ladder.entry["Cleo"], ladder.entry["Ada"])
    assert ladder.rows("tables", by="Ben") == [table]


@pytest.mark.parametrize(
    ("step", "mailed"), [(1, ["Ada", "Cleo"]), (-1, ["Ada"])], ids=["second", "first"]
)
def test_the_defender_gets_one_mail_whichever_seat_they_draw(
    ladder, deliver, monkeypatch, step, mailed
):
    monkeypatch.setattr("random.SystemRandom.sample", lambda _, items, k: list(items)[::step][:k])
    deliver()
    ladder.challenge("Cleo", "Ada")
    assert sorted(mail.to[0] for mail in deliver()) == [address(name) for name in mailed]


def test_there_are_no_challenges_before_the_start(new_ladder):
    new_ladder.invite("Ada", "Olga")
    body(new_ladder.post("accept", "Ada"))
    assert refusal(new_ladder.try_challenge("Olga", "Ada")) == (409, "not_started")


@pytest.mark.parametrize(
    ("defender", "code"),
    [
        ("Cleo", "own_entry"),
        ("Dev", "not_above"),
        ("Ada", "not_on_ladder"),
        ("Fay", "not_on_ladder"),
    ],
)
def test_the_defender_must_be_on_the_ladder_and_above(ladder, defender, code):
    body(ladder.act_on("Ada", "withdraw"))
    ladder.invite("Fay")
    answer = ladder.try_challenge("Cleo", defender)
    assert refusal(answer) == (409, code)
    assert answer.json()["detail"]
    assert ladder.rows("tables") == []


@pytest.mark.parametrize("name", [None, "Eli", "Fay"], ids=["organizer", "withdrawn", "invited"])
def test_only_players_can_challenge(ladder, name):
    body(ladder.act_on("Eli", "withdraw"))
    ladder.invite("Fay")
    assert refusal(ladder.try_challenge(name, "Ada")) == (403, "not_entered")


def test_an_entry_of_another_ladder_cannot_be_challenged(ladder, open_ladder):
    elsewhere = open_ladder("Ada", "Ben").entry["Ada"]
    assert refusal(ladder.post("challenges", "Ben", defender=elsewhere)) == (400, "invalid")


@pytest.mark.parametrize(
    ("settings", "rung", "highest"),
    [
        ({}, 12, 2),
        ({}, 40, 28),
        ({"reach_places": 2, "reach_percent": 0}, 10, 8),
        ({"reach_places": 1, "reach_percent": 50}, 10, 5),
    ],
)
def test_a_challenge_reaches_only_so_far(open_ladder, settings, rung, highest):
    ladder = open_ladder(*(f"P{number}" for number in range(1, rung + 1)), **settings)
    answer = ladder.try_challenge(f"P{rung}", f"P{highest - 1}")
    assert refusal(answer) == (409, "out_of_reach")
    assert f"rank {highest}" in answer.json()["detail"]
    assert ladder.try_challenge(f"P{rung}", f"P{highest}").status_code == 201


@pytest.mark.parametrize(("settings", "limit"), [({}, 3), ({"max_outgoing": 1}, 1)])
def test_a_player_has_only_so_many_challenges_out(ladder, settings, limit):
    ladder.configure(**settings)
    tables = [ladder.challenge("Eli", name) for name in ["Ada", "Ben", "Cleo"][:limit]]
    assert refusal(ladder.try_challenge("Eli", "Dev")) == (409, "too_many_challenges")
    ladder.resign(tables[0], "Eli")
    assert ladder.try_challenge("Eli", "Dev").status_code == 201


@pytest.mark.parametrize(("settings", "limit"), [({}, 3), ({"max_incoming": 1}, 1)])
def test_a_player_faces_only_so_many_challenges(ladder, settings, limit):
    ladder.configure(**settings)
    tables = [ladder.challenge(name, "Ada") for name in ["Ben", "Cleo", "Dev"][:limit]]
    assert refusal(ladder.try_challenge("Eli", "Ada")) == (409, "defender_busy")
    ladder.resign(tables[0], "Ben")
    assert ladder.try_challenge("Eli", "Ada").status_code == 201


@pytest.mark.parametrize(("settings", "limit"), [({}, 1), ({"games_per_pair": 2}, 2)])
def test_a_pair_plays_only_so_many_games_at_a_time(ladder, settings, limit):
    ladder.configure(**settings)
    for _ in range(limit):
        ladder.challenge("Ben", "Ada")
    assert refusal(ladder.try_challenge("Ben", "Ada")) == (409, "already_playing")


@pytest.mark.parametrize(("settings", "days"), [({}, 7), ({"rematch_days": 2}, 2)])
def test_the_wait_for_a_rematch_counts_from_the_end_of_the_game(ladder, clock, settings, days):
    ladder.configure(**settings)
    table = ladder.challenge("Ben", "Ada")
    clock.shift(timedelta(days=1))
    ladder.resign(table, "Ada")
    clock.shift(timedelta(days=days, hours=-1))
    assert refusal(ladder.try_challenge("Ada", "Ben")) == (409, "rematch_too_soon")
    clock.shift(timedelta(hours=1))
    assert ladder.try_challenge("Ada", "Ben").status_code == 201


def test_a_ladder_can_allow_rematches_at_once(ladder):
    ladder.configure(rematch_days=0)
    ladder.beat("Ben", "Ada")
    assert ladder.try_challenge("Ada", "Ben").status_code == 201


def test_a_challenge_is_judged_by_results_that_the_sweep_has_not_seen(ladder):
    ladder.beat("Eli", "Ada")
    assert refusal(ladder.try_challenge("Eli", "Ben")) == (409, "not_above")
    assert ladder.try_challenge("Ben", "Eli").status_code == 201

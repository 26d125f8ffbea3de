"""Leagues, and a ladder's settings and opening."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.leagues import API, Contest, address, body, refusal

DEFAULTS = {
    "format": "ladder",
    "table_size": 2,
    "started_at": None,
    "turn_seconds": 48 * 3600,
    "on_timeout": "forfeit",
    "visibility": "private",
    "reach_places": 10,
    "reach_percent": 30,
    "max_outgoing": 3,
    "max_incoming": 3,
    "games_per_pair": 1,
    "rematch_days": 7,
}


def test_anyone_can_found_a_league_and_it_does_not_make_them_staff(api, ada, ben):
    league = body(api(ada).post(f"{API}/leagues/", {"name": "Gems"}, format="json"), 201)
    assert body(api(ada).get(f"{API}/leagues/")) == {"results": [league], "next": None}
    assert body(api(ben).get(f"{API}/leagues/"))["results"] == []
    ada.refresh_from_db()
    assert not ada.is_staff


def test_a_ladder_needs_only_a_name_and_a_format(new_ladder):
    shown = body(new_ladder.get())
    assert {key: shown[key] for key in DEFAULTS} == DEFAULTS
    listed = new_ladder.organizer.get(f"{API}/leagues/{new_ladder.league}/tournaments/")
    assert body(listed)["results"] == [shown]


def test_changing_one_setting_leaves_the_others(api, ada):
    ladder = Contest(api, ada, turn_seconds=7200, on_timeout="autoplay", max_incoming=5)
    before = body(ladder.get())
    ladder.configure(rematch_days=1)
    assert body(ladder.get()) == before | {"rematch_days": 1}


@pytest.mark.parametrize(("who", "status"), [("ada", 400), ("staff", 200)])
def test_only_staff_can_set_turns_shorter_than_an_hour(request, api, who, status):
    ladder = Contest(api, request.getfixturevalue(who))
    answer = ladder.organizer.patch(ladder.url(), {"turn_seconds": 3599}, format="json")
    assert answer.status_code == status


def test_games_are_played_on_the_ladders_clock(open_ladder, clock):
    ladder = open_ladder("Ada", "Ben", turn_seconds=7200)
    deadline = datetime.fromisoformat(ladder.game(ladder.challenge("Ben", "Ada"))["deadline"])
    assert timedelta(hours=1) < deadline - timezone.now() <= timedelta(hours=2)


def test_opening_ranks_those_who_accepted_in_seeding_order_and_tells_them(new_ladder, deliver):
    new_ladder.invite("Ada", "Ben", "Cleo")
    body(new_ladder.post("accept", "Cleo"))
    body(new_ladder.post("accept", "Ada"))
    deliver()
    assert new_ladder.order() == []
    assert new_ladder.start()["started_at"]
    assert new_ladder.figures("rank") == {"Ada": 1, "Cleo": 2}
    assert sorted(mail.to[0] for mail in deliver()) == [address("Ada"), address("Cleo")]


def test_a_ladder_opens_once(ladder):
    assert refusal(ladder.post("start")) == (409, "already_started")
    assert len(ladder.order()) == 5


def test_an_organizer_moves_a_player_to_any_rung_that_exists(ladder):
    body(ladder.act_on("Dev", "move", rung=1, reason="Last year's champion"))
    for rung in (0, 6):
        assert refusal(ladder.act_on("Ada", "move", rung=rung, reason="Typo")) == (400, "invalid")
    assert ladder.order() == ["Dev", "Ada", "Ben", "Cleo", "Eli"]


def test_a_player_who_has_left_cannot_be_moved(ladder):
    body(ladder.act_on("Dev", "withdraw"))
    assert refusal(ladder.act_on("Dev", "move", rung=1, reason="Why")) == (409, "not_on_ladder")


@pytest.mark.parametrize("route", ["standings", "entries"])
def test_a_list_can_be_read_page_by_page(ladder, route):
    rows, url = [], ladder.url(route) + "?limit=2"
    while url:
        page = body(ladder.organizer.get(url))
        rows, url = rows + page["results"], page["next"]
        assert len(page["results"]) <= 2
    assert [row["name"] for row in rows] == ["Ada", "Ben", "Cleo", "Dev", "Eli"]


def test_changing_the_time_for_a_turn_leaves_the_time_bank(new_ladder):
    assert new_ladder.configure(turn_seconds=86400)["reserve_seconds"] == 7 * 86400

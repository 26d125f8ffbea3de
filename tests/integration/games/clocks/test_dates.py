"""Pauses, outages and holds: each moment counts once, and dates move as deadlines do."""

from datetime import date, datetime, timedelta

import pytest
from django.utils import timezone

from games.clocks import holidays, pauses
from games.lobby import services as lobby
from games.models import Terms
from splendor_site.accounts.models import Invitation
from tests.support.games import fresh, person, start_game
from tests.support.leagues import API, Contest, body
from tournaments.models import Round, Tournament
from tournaments.services.seasons import summaries

DAY = timedelta(days=1)


@pytest.fixture
def season(api, staff):
    closes_at = (timezone.now() + 20 * DAY).isoformat()
    contest = Contest(api, staff, format="swiss", table_size=2, round_days=7, closes_at=closes_at)
    contest.admit("Ada", "Ben")
    contest.invite("Cleo")
    contest.start()
    contest.table_game = contest.tables()[0]["game"]
    return contest


def dates(season):
    return [
        Round.objects.get().ends_at,
        Tournament.objects.get().closes_at,
        Invitation.objects.get(email="cleo@example.org").expires_at,
        fresh(season.table_game).deadline,
    ]


def moved(season, before):
    return [now - then for now, then in zip(dates(season), before, strict=True)]


def pause(season, route):
    body(season.of_league(route, reason="Because"))


def test_a_week_down_ends_no_round_and_moves_every_date(days, season):
    before = dates(season)
    days.down(days=15)
    days.up(seconds=0)
    assert moved(season, before) == [15 * DAY] * 4
    assert fresh(season.table_game).is_active


@pytest.mark.full
def test_a_hold_moves_every_date(days, relay, season):
    before = dates(season)
    relay.stop()
    days.up(days=8)
    relay.start()
    days.up(seconds=20)
    days.up(seconds=1)
    assert moved(season, before) == [pytest.approx(8 * DAY, abs=timedelta(seconds=20))] * 4


@pytest.mark.full
def test_an_extension_inside_a_pause_adds_only_itself(days, season):
    before = dates(season)
    pause(season, "pause")
    days.up(days=10)
    assert fresh(season.table_game).clock_waits == "paused"
    pauses.extend(season.table_game, 3600)
    pause(season, "resume")
    assert moved(season, before) == [*[10 * DAY] * 3, 10 * DAY + timedelta(hours=1)]
    assert fresh(season.table_game).clock_waits == ""


@pytest.mark.full
def test_a_holiday_and_an_outage_inside_a_pause_count_once(days, season):
    before, game = dates(season), fresh(season.table_game)
    pause(season, "pause")
    holidays.book(game.seat_at(0).player, timezone.localdate() + 2 * DAY)
    days.up(days=4)
    days.down(days=3)
    pause(season, "resume")
    days.up(seconds=0)
    assert moved(season, before) == [7 * DAY] * 4


def test_an_invitation_to_a_game_outlasts_an_outage_and_then_expires(days, ada, ben):
    game = lobby.propose(ada, [ada.email, ben.email], Terms())
    days.down(days=20)
    days.up(days=13)
    assert fresh(game).is_waiting
    days.up(days=2)
    assert fresh(game).status == "cancelled"


def test_a_ladder_player_without_a_game_is_told_where_the_allowance_ends(days, api, staff):
    ladder = Contest(api, staff)
    ladder.admit("Ada", "Ben")
    ladder.start()
    away = {"first_day": date(2030, 4, 1), "last_day": date(2030, 5, 19)}
    said = body(ladder.client("Ada").post(f"{API}/me/holidays/", away), 201)["sentence"]
    assert "Your clocks are paused" not in said
    assert "In Winter your holiday allowance ends sooner: from Mon 22 Apr, 00:00 UTC" in said
    assert "new games can start" in said


def test_the_api_says_when_a_clock_rests_for_a_holiday_or_a_weekend(days, api, staff):
    ada, settings = person("Ada"), {"quiet_weekends": True, "turn_seconds": 30 * 86400}
    players = {"players": [ada.email, "ben@example.org"], "start": True}
    game = body(api(staff).post(f"{API}/games/", players | settings), 201)
    holidays.book(ada, date(2030, 3, 26), date(2030, 3, 26))
    seen = []
    for _ in range(8):
        seen.append(body(api(ada).get(f"{API}/games/{game['id']}/"))["clock_waits"])
        days.up(days=1)
    assert seen == [None, "holiday", None, None, None, "weekend", "weekend", None]
    assert fresh(game["id"]).deadline > datetime.fromisoformat(game["deadline"])


def jump_ahead(days, length, meanwhile=lambda: None):
    """The system clock is wrong by `length` for 14 seconds. Returns what `meanwhile` returns."""
    days.up(seconds=0)
    start = timezone.now()
    days.down(seconds=length.total_seconds())
    days.up(seconds=7)
    result = meanwhile()
    days.up(seconds=7, mail_leaves=False)
    days.jump_to(start + timedelta(seconds=14))
    pauses.beat()
    return result


@pytest.mark.full
@pytest.mark.parametrize("length", [365 * DAY, DAY / 24], ids=["year", "hour"])
def test_dates_move_back_after_a_jump_of_the_system_clock(days, season, ada, ben, length):
    before = dates(season)
    jump_ahead(days, length)
    days.up(seconds=0)
    assert all(timedelta() <= each <= timedelta(seconds=14) for each in moved(season, before))
    game = start_game(ada, ben)
    days.up(hours=48)
    assert fresh(game).is_finished


def test_a_turn_that_began_during_a_jump_is_emailed_and_has_its_usual_time(days, ada, ben):
    game = jump_ahead(days, 365 * DAY, lambda: start_game(ada, ben))
    assert [mail.to for mail in days.up(seconds=0)] == [[ada.email]]
    assert fresh(game).deadline == timezone.now() + 2 * DAY


def test_a_real_outage_after_a_jump_still_moves_the_dates(days, season):
    jump_ahead(days, 365 * DAY)
    before = dates(season)
    days.down(days=2)
    days.up(seconds=0)
    assert moved(season, before) == [2 * DAY] * 4


def test_a_jump_in_a_paused_league_moves_no_date(days, season):
    before = dates(season)
    pause(season, "pause")
    jump_ahead(days, DAY)
    pause(season, "resume")
    assert moved(season, before) == [timedelta(seconds=14)] * 4


def test_a_clock_that_is_set_far_back_undoes_no_real_outage(days, season):
    days.down(days=2)
    days.up(seconds=0)
    before = dates(season)
    days.jump_to(timezone.now() - 365 * DAY)
    pauses.beat()
    assert dates(season) == before


@pytest.mark.full
def test_a_league_that_is_left_paused_says_so_each_week(days, season, staff):
    def told():
        days.down(days=8)
        summaries.queue_due()
        return {mail.to[0] for mail in days.up(seconds=0) if "have been paused since" in mail.body}

    pause(season, "pause")
    assert told() == told() == {staff.email, "ada@example.org", "ben@example.org"}
    pause(season, "resume")
    assert told() == set()

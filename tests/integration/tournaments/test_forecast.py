"""The planner, and what an organizer is told of a season's pace."""

from collections import Counter
from datetime import datetime, timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from games.models import Game
from tests.support.games import person, play, sensible_move
from tests.support.leagues import API, Contest, body
from tests.support.page_reader import visit
from tests.support.pages import fill_in, page
from tournaments import planning
from tournaments.models import League, Tournament
from tournaments.selectors import paces


def offered(contest, **asked):
    url = f"{API}/leagues/{contest.league}/offers/"
    rows = body(contest.organizer.get(url, {"players": 12, "days": 3000, **asked}))["results"]
    return {(row["format"], row["table_size"]): row for row in rows}


def test_people_who_look_more_often_are_faster_and_get_more_mail(new_ladder):
    often, mixed, daily = (
        offered(new_ladder, looks=looks)["round_robin", 2] for looks in ("often", "mixed", "daily")
    )
    assert often["days"] < mixed["days"] <= daily["days"]
    assert often["mails_a_day"] > mixed["mails_a_day"] > daily["mails_a_day"]


def test_a_short_season_is_not_squeezed_in_by_a_short_clock(new_ladder):
    assert list(offered(new_ladder, days=14)) == [("ladder", 2)]
    assert min(row["turn_seconds"] for row in offered(new_ladder).values()) == 48 * 3600


@pytest.mark.full
def test_the_leagues_own_pace_counts_once_it_has_one(season, clock, office):
    contest = season("round_robin", "ABCD", online=True, table_size=2, all_at_once=True)
    contest.start()
    usual = offered(contest)["knockout", 2]["days"]
    for _turn in range(20):
        clock.shift(timedelta(hours=1))
        for game in Game.objects.all():
            play(game, sensible_move(game))
    assert paces.of(League.objects.get()).usual_hours == pytest.approx(1, abs=0.05)
    assert offered(contest)["knockout", 2]["days"] < usual / 5
    left = parse_datetime(body(contest.get("forecast"))["ends_at"]) - timezone.now()
    assert left / timedelta(hours=1) == pytest.approx(40, abs=1)  # The slowest of six games.
    assert "At this league’s pace" in office.get(f"/tournaments/{contest.id}/organize/").text


@pytest.mark.parametrize(("round_days", "warnings"), [(7, 1), (90, 0)])
def test_rounds_that_would_cut_games_off_are_warned_of(season, office, round_days, warnings):
    contest = season("swiss", "ABCDEFGH", online=True, table_size=2, round_days=round_days)
    said = body(contest.get("forecast"))["warnings"]
    assert ["in 100 games will not finish" in each for each in said] == [True] * warnings
    assert (
        office.get(f"/tournaments/{contest.id}/organize/").text.count("will not finish") == warnings
    )


def test_a_closing_date_that_comes_too_soon_is_warned_of(season):
    soon = (timezone.now() + timedelta(days=5)).isoformat()
    contest = season("knockout", "ABCD", online=True, table_size=2, closes_at=soon)
    assert "If it ends on" in body(contest.get("forecast"))["warnings"][0]
    contest.start()
    assert not any("in progress" in each for each in body(contest.get("forecast"))["warnings"])
    for game in Game.objects.all():
        play(game, sensible_move(game))
    assert "2 games in progress will not finish" in body(contest.get("forecast"))["warnings"][0]


def test_organizers_see_the_usage_and_whether_a_season_passes_the_cap(
    season, settings, office, deliver
):
    contest = season("round_robin", "ABCDEF", online=True, table_size=2, all_at_once=True)
    settings.MAIL_PER_DAY = 450
    assert body(contest.get("forecast"))["warnings"] == []
    settings.MAIL_PER_DAY = 40
    left, forecast = len(deliver()), body(contest.get("forecast"))
    assert forecast["usage"] == {"sent": left, "cap": 40}
    assert "over its limit of 40" in forecast["warnings"][0]
    assert (
        f"sent {left} emails in the last 24 hours. Its limit is 40"
        in office.get(f"/tournaments/{contest.id}/organize/").text
    )


def test_a_season_in_person_has_no_forecast_and_a_player_sees_none(season):
    assert body(season("swiss", "ABCD").get("forecast"))["ends_at"] is None
    assert season("swiss", "ABCD", online=True).get("forecast", by="A").status_code == 403


@pytest.mark.parametrize(
    "format_", ["round_robin", "swiss", "knockout", "divisions", "groups", "heats"]
)
def test_the_invited_count_before_the_start(season, office, format_):
    soon = (timezone.now() + timedelta(days=5)).isoformat()
    contest = season(format_, "", online=True, table_size=2, closes_at=soon)
    contest.invite(*"ABCDEFGH")
    assert "If it ends on" in body(contest.get("forecast"))["warnings"][-1]
    assert "will probably be unfinished" in office.get(f"/tournaments/{contest.id}/organize/").text


def ends_at(contest):
    return parse_datetime(body(contest.get("forecast"))["ends_at"])


@pytest.mark.parametrize("hours", [{}, {"A": 3, "B": 5, "C": 9, "D": 20}], ids=["usual", "own"])
@pytest.mark.parametrize(
    "settings",
    [
        {"format_": "round_robin", "table_size": 4, "rounds": 4, "all_at_once": True},
        {"format_": "swiss", "table_size": 2},
    ],
    ids=["at once", "in rounds"],
)
def test_the_forecast_does_not_jump_at_the_start(season, monkeypatch, settings, hours):
    names = list(hours or "ABCDEFGHIJKLMN")
    contest = season(players=names, online=True, **settings)
    own = {person(name).pk: each for name, each in hours.items()}
    monkeypatch.setattr(paces, "by_player", lambda league: own)
    before, mails = ends_at(contest), body(contest.get("forecast"))["mails_a_day"]
    contest.start()
    # With the players' own paces, the pairings are news.
    assert abs(ends_at(contest) - before) < timedelta(days=5 if hours else 1)
    assert hours or body(contest.get("forecast"))["mails_a_day"] == pytest.approx(mails, abs=1)


@pytest.mark.full
@pytest.mark.parametrize("players", [2, 5, 6, 13])
def test_the_planners_games_are_the_seasons(api, staff, players):
    planned = Contest(api, staff)
    rows = offered(planned, players=players)
    for offer in planning.offers(players, 3000):
        if offer.is_endless or offer.phases:
            continue
        row = rows[offer.format, offer.table_size]
        contest = Contest(api, staff, planned.league, in_person=True, **row["settings"])
        contest.enter_names(*(f"P{number}" for number in range(players)))
        contest.configure(auto_rounds=True)
        contest.start()
        contest.play_on()
        tables = contest.tables()
        each = Counter(entry for table in tables for entry in table["entries"]).values()
        assert len(tables) == row["games"], offer
        assert offer.games_each[0] <= min(each) <= max(each) <= offer.games_each[1], offer


def test_an_offer_that_is_chosen_on_the_page_has_the_games_that_it_says(api, staff, office):
    contest = Contest(api, staff)
    asked = {"players": 13, "until": timezone.localdate() + timedelta(days=200)}
    plan = visit(office, f"{page('plan', contest.league)}?{urlencode(asked)}")
    [link] = (each for each in plan.soup.select(".rows a") if "Divisions" in each.text)
    said = " ".join(link.text.split())
    assert ("5 to 6 games each" in said, "36 games at once" in said) == (True, True)
    fill_in(office, link["href"])
    contest.id = Tournament.objects.get(format="divisions").pk
    contest.admit(*"ABCDEFGHIJKLM")
    contest.start()
    assert Game.objects.count() == 36


def test_heats_come_first_if_the_date_is_too_soon_for_a_swiss(api, staff, office):
    club = Contest(api, staff)
    soon, late = (offered(club, players=26, days=days) for days in (150, 3000))
    assert list(soon)[:2] == [("heats", 4), ("heats", 2)]
    assert list(late)[-2:] == [("heats", 4), ("heats", 2)]
    heats = soon["heats", 4]
    assert (heats["games_at_once"], heats["games_each_at_once"]) == (21, 3)
    assert [len(each["heats", 4]["settings"]["phases"]) for each in (soon, late)] == [2, 3]

    asked = {"players": 26, "until": timezone.localdate() + timedelta(days=153)}
    plan = visit(office, f"{page('plan', club.league)}?{urlencode(asked)}")
    first = plan.texts(".rows a")[0]
    assert first.startswith("Heats: 3 to 6 games each")
    assert f"21 games at once, 3 for each player · about {heats['mails_a_day']} emails" in first
    fill_in(office, plan.links(".rows")[0])
    assert Tournament.objects.get(format="heats").phases == heats["settings"]["phases"]


@pytest.mark.full
@pytest.mark.parametrize("size", [2, 4])
def test_the_planners_heats_have_the_games_that_it_says(api, staff, size):
    club = Contest(api, staff)
    row = offered(club, players=9)["heats", size]
    contest = Contest(api, staff, club.league, **row["settings"])
    contest.admit(*"ABCDEFGHI")
    contest.start()
    assert len(contest.tables()) == row["games_at_once"]
    contest.decide()
    body(contest.publish(), 201)
    assert len(contest.tables()) == row["games"]


def days_left(contest):
    return (ends_at(contest) - timezone.now()) / timedelta(days=1)


def test_each_phase_is_forecast_at_its_own_table_size(season):
    phases = [{"games": 1, "advance": 4}, {"games": 3, "table_size": 4}]
    contest = season("heats", "ABCDEF", online=True, table_size=2, phases=phases)
    slowest = planning.USUAL_PACE.slowest_days
    for _stage in ("before the start", "and after it"):
        assert days_left(contest) == pytest.approx(slowest(2, 3) + slowest(4, 3), abs=0.1)
        contest.post("start")


@pytest.mark.parametrize("format_", ["knockout", "round_robin"])
def test_the_forecast_counts_the_games_that_a_match_can_still_need(season, format_):
    contest = season(format_, "AB", online=True, match_games=3, rounds=1)
    game, mails = planning.USUAL_PACE.slowest_days(2, 1), planning.USUAL_PACE.mails_a_day(1, 2)
    assert days_left(contest) == pytest.approx(3 * game, abs=0.1)
    contest.start()
    for left, winner in ((3, "A"), (2, "B"), (1, "A")):
        assert days_left(contest) == pytest.approx(left * game, abs=0.1)
        assert body(contest.get("forecast"))["mails_a_day"] == mails
        table = next(each for each in contest.tables() if not each["result"])
        body(contest.report(table, {"A": (9, 9), "B": (9, 9), winner: (15, 12)}))


def test_a_rounds_end_date_limits_its_whole_match(season):
    contest = season("knockout", "ABCD", online=True, match_games=3, round_days=30)
    assert days_left(contest) == pytest.approx(60, abs=0.1)
    assert "matches will not finish" in body(contest.get("forecast"))["warnings"][0]


@pytest.mark.full
def test_the_warning_about_phases_calls_them_phases(season):
    contest = season("heats", "ABCDEFGH", online=True, table_size=4, round_days=40)
    [said] = body(contest.get("forecast"))["warnings"]
    assert said.startswith("With phases of 40 days")
    assert said.endswith("days, and some take much longer.")


def planner_rows(office, club, players, days):
    asked = {"players": players, "until": timezone.localdate() + timedelta(days=days)}
    plan = visit(office, f"{page('plan', club.league)}?{urlencode(asked)}")
    return [row for row in plan.texts(".rows a") if "per turn" in row]


@pytest.mark.full
def test_the_planner_is_true_to_a_short_date_and_lists_the_quickest_first(api, staff, office):
    ladder, *too_long = planner_rows(office, Contest(api, staff), players=10, days=20)
    assert ("closes on" in ladder, "so some may not finish" in ladder) == (True, True)
    dates = (row.partition("finish by ")[2].partition(" ·")[0] for row in too_long)
    ends = [datetime.strptime(f"{each} +0000", "%d %b %Y %z") for each in dates]
    assert ends == sorted(ends)
    [round_robin] = (row for row in too_long if row.startswith("Round robin: 4 games each"))
    assert "12 games at once, 4 for each player" in round_robin


@pytest.mark.full
@pytest.mark.parametrize(
    ("players", "cap", "tags"),
    [(10, None, []), (300, None, ["Gmail"]), (300, 450, ["email limit"]), (300, 90_000, [])],
)
def test_an_offer_with_too_many_emails_says_so(api, staff, office, settings, players, cap, tags):
    settings.MAIL_PER_DAY = cap
    first = planner_rows(office, Contest(api, staff), players, days=150)[0]
    assert [tag for tag in ("Gmail", "email limit") if tag in first] == tags

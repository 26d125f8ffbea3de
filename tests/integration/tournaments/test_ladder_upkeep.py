from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clocks import holidays, timeouts
from games.models import Via
from splendor_site.portal import account_deletion
from tests.support.games import fresh, person, play, run_out
from tests.support.leagues import API, body, refusal
from tests.support.pages import browser_of, fill_in, page, prefilled
from tournaments.models import Tournament
from tournaments.services import sweep


def test_a_paused_player_keeps_their_rung_and_cannot_be_challenged(ladder):
    body(ladder.act_on("Ada", "pause", by="Ada"))
    assert refusal(ladder.try_challenge("Ben", "Ada")) == (409, "defender_away")
    body(ladder.act_on("Ada", "resume", by="Ada"))
    ladder.challenge("Ben", "Ada")


def test_a_defender_who_never_moves_is_paused_and_told(open_ladder, clock, deliver):
    ladder = open_ladder("Ada", "Ben", "Cleo", turn_seconds=3600)
    table = ladder.challenge("Ben", "Ada")
    if ladder.names_at(table)[0] == "Ben":
        play(table["game"], "take red red")
    run_out(table["game"], clock)
    assert ladder.order() == ["Ben", "Ada", "Cleo"]
    assert refusal(ladder.try_challenge("Cleo", "Ada")) == (409, "defender_away")
    assert [mail.to for mail in deliver() if "paused" in mail.subject] == [["ada@example.org"]]


def test_the_idle_are_warned_and_then_withdrawn_unless_they_answer(open_ladder, clock, deliver):
    ladder = open_ladder("Ada", "Ben", idle_days=30)
    deliver()
    clock.shift(timedelta(days=31))
    sweep.run()
    assert ["still playing" in mail.subject for mail in deliver()] == [True, True]
    body(ladder.act_on("Ben", "resume", by="Ben"))
    clock.shift(timedelta(days=13))
    assert ladder.order() == ["Ada", "Ben"]
    clock.shift(timedelta(days=2))
    assert ladder.order() == ["Ben"]


def test_a_game_face_to_face_counts_as_a_challenge_and_its_change_is_listed(ladder):
    marks = {"Ada": 9, "Cleo": 15}
    scores = [{"entry": ladder.entry[n], "prestige": p, "cards": 9} for n, p in marks.items()]
    table = body(ladder.post("results", scores=scores), 201)
    assert ladder.order()[:3] == ["Cleo", "Ada", "Ben"]
    change = ladder.rows("rung-changes")[-1]
    assert (change["cause"], change["table"]) == ("result", table["id"])
    shifts = [(shift["before"], shift["after"]) for shift in change["moved"]]
    assert shifts == [(3, 1), (1, 2), (2, 3)]


def test_a_ladder_that_pairs_itself_swaps_rungs_and_waits_for_new_company(season):
    contest = season("ladder", "ABCDEF", online=True, table_size=3)
    contest.start()
    sweep.run()
    assert contest.seated() == [set("ABC"), set("DEF")]
    top, bottom = contest.tables()
    body(contest.report(top, {"C": (15, 9), "A": (9, 9), "B": (5, 9)}))
    assert contest.order() == list("CABDEF")
    assert len(contest.tables()) == 2
    body(contest.report(bottom, {"F": (15, 9), "D": (9, 9), "E": (5, 9)}))
    sweep.run()
    assert contest.seated()[2:] == [set("CAF"), set("BDE")]
    assert refusal(contest.try_challenge("B", "A")) == (409, "no_challenges")


def test_on_holiday_nobody_is_challenged_or_withdrawn(open_ladder, clock):
    ladder = open_ladder("Ada", "Ben", idle_days=1, holiday_days=30)
    holidays.book(person("Ada"), timezone.localdate() + timedelta(days=40))
    assert refusal(ladder.try_challenge("Ben", "Ada")) == (409, "defender_away")
    for _ in range(2):
        clock.shift(timedelta(days=14, hours=1))
        sweep.run()
    assert ladder.order() == ["Ada"]


def test_a_paused_league_times_nobody_out_and_gets_its_time_back(open_ladder, clock, deliver):
    ladder = open_ladder(
        "Ada", "Ben", turn_seconds=3600, closes_at=timezone.now() + timedelta(days=2)
    )
    table = ladder.challenge("Ben", "Ada")
    deliver()
    body(ladder.of_league("pause", reason="Holidays"))
    clock.shift(timedelta(days=5))
    timeouts.sweep()
    sweep.run()
    body(ladder.of_league("resume", reason="Back"))
    body(ladder.organizer.post(f"{API}/tables/{table['id']}/extend/", {"seconds": 600}))
    timeouts.sweep()
    sweep.run()
    left = fresh(table["game"]).deadline - timezone.now()
    assert timedelta(minutes=69) < left <= timedelta(minutes=70)


@pytest.mark.full
def test_those_who_join_one_by_one_sit_in_threes_and_are_told_why_they_wait(season, mailed):
    contest = season("ladder", [], online=True, table_size=3)
    contest.start()
    for count, name in enumerate(["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"], 1):
        contest.admit(name)
        assert ("it needs 3 players" in mailed()[name]) == bool(count % 3)
    assert contest.seated() == [{"Ada", "Ben", "Cleo"}, {"Dev", "Eli", "Fay"}]
    assert (
        "challenge"
        not in browser_of(person("Ada")).get(page("tournament", contest.id)).text.lower()
    )


def test_a_ladder_corrected_to_tables_of_two_has_challenges(season, office):
    league = season("swiss", []).league
    fill_in(office, page("new-tournament", league), format="ladder", name="Rungs")
    made = Tournament.objects.latest("pk")
    fill_in(office, page("settings", made.pk), table_size=2)
    assert Tournament.objects.get(pk=made.pk).system.takes_challenges
    fields = prefilled(office, page("settings", made.pk))
    assert ("max_outgoing" in fields, "bye_points" in fields) == (True, False)


def test_a_void_game_has_a_line_for_everyone_it_moves(ladder, office):
    table = ladder.beat("Cleo", "Ada")
    body(ladder.rule(table, "void", reason="Wrong deal"))
    won, undone = ladder.rows("rung-changes")[-2:]
    assert (undone["cause"], undone["reason"]) == ("correction", "Wrong deal")
    assert len(won["moved"]) == len(undone["moved"]) == 3
    assert "Cleo beat Ada" in office.get(page("rungs", ladder.id)).text


def test_the_winner_climbs_when_the_defender_deletes_their_account(ladder):
    ladder.challenge("Eli", "Ben")
    account_deletion.delete(person("Ben"), Via.PAGE)
    assert ladder.order() == ["Ada", "Eli", "Cleo", "Dev"]


def test_games_that_rest_for_a_holiday_use_no_slot(ladder):
    for name in ("Ben", "Cleo", "Dev"):
        ladder.challenge("Eli", name)
    assert refusal(ladder.try_challenge("Eli", "Ada")) == (409, "too_many_challenges")
    for name in ("Ben", "Cleo", "Dev"):
        holidays.book(person(name), timezone.localdate() + timedelta(days=5))
    ladder.challenge("Eli", "Ada")


@pytest.mark.full
def test_pairing_a_ladder_takes_as_many_queries_for_400_as_for_40(season):
    def queries(players):
        contest = season("ladder", [], online=True, table_size=4)
        contest.start()
        contest.invite(*(f"P{players}x{n}" for n in range(players)), accepted=True)
        with CaptureQueriesContext(connection) as made:
            sweep.run()
        assert contest.organizer.get(contest.url("tables")).json()["results"]
        return sum(not query["sql"].startswith("INSERT") for query in made)

    assert queries(40) == queries(400)

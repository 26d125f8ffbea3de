from datetime import timedelta

from django.utils import timezone

from games.services import deadlines, holidays
from tests.support.games import fresh, person, play, run_out
from tests.support.leagues import API, body, refusal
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
    assert [(shift["before"], shift["after"]) for shift in change["moved"]] == [(3, 1), (1, 2)]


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
    deadlines.sweep()
    sweep.run()
    body(ladder.of_league("resume", reason="Back"))
    body(ladder.organizer.post(f"{API}/tables/{table['id']}/extend/", {"seconds": 600}))
    deadlines.sweep()
    sweep.run()
    left = fresh(table["game"]).deadline - timezone.now()
    assert timedelta(minutes=69) < left <= timedelta(minutes=70)

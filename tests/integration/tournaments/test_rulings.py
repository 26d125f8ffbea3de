"""Disputes, corrections, ties and the end of a season."""

import hashlib
import random
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.leagues import body, refusal
from tests.support.sweeps import sampled
from tournaments import ladder, scoring
from tournaments.services import sweep


@pytest.fixture
def played(season):
    """Online, with its one game won by A."""
    contest = season("swiss", "AB", online=True, rounds=1)
    contest.start()
    contest.resign(contest.tables()[0], "B")
    sweep.run()
    return contest


def test_a_dispute_reaches_the_organizer_and_holds_up_the_sign_off(played, staff, deliver):
    [table] = played.tables()
    deliver()
    assert body(played.rule(table, "dispute", by="B"))["disputed"]
    assert [(mail.to, "disputed" in mail.subject) for mail in deliver()] == [([staff.email], True)]
    assert refusal(played.post("sign-off")) == (409, "disputed")
    assert not body(played.rule(table, "uphold", reason="B did resign"))["disputed"]
    assert ['Their reason: "B did resign"' in mail.body for mail in deliver()] == [True, True]


def test_an_email_about_a_dispute_has_one_game_and_each_new_reason(open_ladder, deliver):
    ladder = open_ladder("A", "B", "C", "D")
    first, second = ladder.beat("B", "A"), ladder.beat("D", "C")
    body(ladder.rule(first, "dispute", "A", "Other game"))
    deliver()
    for reasons in (["Slipped"], ["Slipped", "Cat", "Dog"]):
        for reason in reasons:
            body(ladder.rule(second, "dispute", "C", reason))
        [mail] = deliver()
        assert [mail.body.count(reason) for reason in reasons] == [1] * len(reasons)
        assert (f"/tables/{second['id']}/" in mail.body, "Other game" in mail.body) == (True, False)
    body(ladder.rule(second, "dispute", "C", "Dog"))
    assert deliver() == []


def test_a_void_table_counts_for_nothing(played):
    body(played.rule(played.tables()[0], "void"))
    rows = played.standings().values()
    assert {(row["points"], row["played"], row["rating"]) for row in rows} == {(0, 0, 1500)}


def test_only_the_replayed_game_counts(played):
    [before] = played.tables()
    after = body(played.rule(before, "replay"))
    assert (after["result"], after["entries"]) == (None, before["entries"])
    assert after["game"] != before["game"]
    played.resign(after, "A")
    assert played.figures("rating") == {"B": 1516, "A": 1484}


def test_a_penalty_needs_a_reason_and_the_league_can_read_it(played):
    assert refusal(played.act_on("A", "penalties", points=7)) == (400, "invalid")
    body(played.act_on("A", "penalties", points=6.5, reason="Outside help"), 201)
    assert list(played.figures("points").items()) == [("B", 0), ("A", -0.5)]
    line = body(played.of_league("audit", by="B"))["results"][0]
    assert (line["act"], line["about"], line["reason"]) == ("entry.penalized", "A", "Outside help")


@pytest.mark.parametrize("mark", [(23, 20), (15, 2), (1, 0), (15, 85)])
def test_an_impossible_score_is_refused(season, mark):
    contest = season("swiss", "AB")
    contest.start()
    assert refusal(contest.report(contest.tables()[0], {"A": mark, "B": (9, 9)})) == (
        400,
        "invalid",
    )


@pytest.fixture
def tied(season):
    contest = season("swiss", "AB", rounds=1)
    contest.start()
    body(contest.report(contest.tables()[0], {"A": (15, 9), "B": (15, 9)}))
    assert refusal(contest.post("sign-off")) == (409, "tied")
    return contest


def test_a_play_off_settles_the_title_for_no_points(tied):
    body(tied.report(body(tied.post("play-offs", rank=1), 201), {"A": (9, 9), "B": (15, 9)}))
    rows = tied.standings().values()
    assert [(r["name"], r["points"], r["decided_by"]) for r in rows] == [
        ("B", 3, "play_off"),
        ("A", 3, "play_off"),
    ]
    body(tied.post("sign-off"))
    assert [row["name"] for row in body(tied.of_league("champions"))["results"]] == ["B"]


def test_anyone_can_repeat_a_lot_from_its_seed(tied):
    seed = body(tied.post("lots", rank=1), 201)["seed"]
    drawn = sorted("AB", key=lambda n: hashlib.sha256(f"{seed}:{tied.entry[n]}".encode()).digest())
    assert tied.order() == drawn
    assert refusal(tied.post("lots", rank=1)) == (409, "no_tie")


def test_signing_off_mails_everyone_and_next_season_asks_them_in_their_final_order(played, deliver):
    body(played.report(played.tables()[0], {"A": (9, 9), "B": (15, 9)}, reason="Mixed up"))
    deliver()
    body(played.post("sign-off"))
    assert ["The winner: B." in mail.body for mail in deliver()] == [True, True]
    made = body(played.post("next-season", name="Spring"), 201)
    assert (made["format"], made["rounds"]) == ("swiss", 1)
    played.id = made["id"]
    assert [(row["email"][0], row["state"]) for row in played.rows("entries")] == [
        ("b", "invited"),
        ("a", "invited"),
    ]
    assert len(deliver()) == 2


def test_a_ladder_closes_on_its_date(open_ladder, clock):
    contest = open_ladder("Ada", "Ben", "Cleo", closes_at=timezone.now() + timedelta(days=1))
    table = contest.challenge("Ben", "Ada")
    clock.shift(timedelta(days=1, seconds=1))
    sweep.run()
    assert contest.game(table)["status"] == "finished"
    assert refusal(contest.try_challenge("Cleo", "Ada")) == (409, "closed")
    body(contest.post("sign-off"))


@pytest.mark.parametrize("seed", sampled(range(4), quick=[0]))
@pytest.mark.parametrize("format_", ["ladder", "round_robin"])
def test_after_any_rulings_everything_equals_a_computation_from_scratch(season, format_, seed):
    chance, names = random.Random(seed), "ABCDEF"
    contest = season(
        format_,
        names,
        table_size=3,
        **({"rounds": 3, "all_at_once": True} if format_ != "ladder" else {}),
    )
    contest.start()
    standing = {}  # By table, in the order that they ended.
    for _ in range(25):
        sweep.run()
        table = chance.choice(contest.tables())
        act = chance.choice(["result"] * 4 + ["void", "replay"])
        marks = {
            n: chance.choice([None, (15, 9), (15, 10), (8, 9)]) for n in contest.names_at(table)
        }
        body(
            contest.report(table, marks, reason="Why")
            if act == "result"
            else contest.rule(table, act)
        )
        standing[table["id"]] = marks if act == "result" else {}
        if act == "replay":
            del standing[table["id"]]

    games = [finishes(marks) for marks in standing.values() if marks]
    tallies, ratings = scoring.tally(names, games), scoring.ratings(games)
    assert contest.figures("points") == {name: tallies[name].points for name in names}
    assert contest.figures("rating") == pytest.approx({n: ratings.get(n, 1500) for n in names})
    swaps = [ladder.Swap({f.player: f.place for f in game}) for game in games]
    rungs = ladder.replay([*map(ladder.Join, names), *swaps])
    ranks = {row.player: row.rank for row in scoring.rank(tallies)}
    assert contest.figures("rank") == (rungs if format_ == "ladder" else ranks)


def finishes(marks):
    sheet = [scoring.Mark(*mark) if mark else scoring.Mark(forfeit=True) for mark in marks.values()]
    rows = zip(marks, scoring.places(sheet), sheet, strict=True)
    return [scoring.Finish(name, place, mark.prestige, mark.forfeit) for name, place, mark in rows]

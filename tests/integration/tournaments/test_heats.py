"""Heats: phases of several games, their cuts, and what changes who is in them."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.games import person
from tests.support.leagues import API, Contest, body, refusal
from tournaments.models import Act, AuditLine, Lot
from tournaments.services import sweep

NINE = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida"]
TWO_PHASES = [{"games": 2, "advance": 3}, {"games": 3}]


def of_phase(contest, phase):
    return [table for table in contest.tables() if table["phase"] == phase]


def field(contest, phase):
    return {name for table in of_phase(contest, phase) for name in contest.names_at(table)}


def score_by_seed(contest):
    """The better seed wins each game, and prestige falls with the seed, so nobody is tied."""
    for table in (table for table in contest.tables() if not table["result"]):
        seeds = list(contest.entry)
        body(contest.report(table, {n: (20 - seeds.index(n), 12) for n in contest.names_at(table)}))


def attend(contest, names):
    present = [contest.entry[name] for name in names]
    return contest.organizer.put(contest.url("attendance"), {"present": present}, format="json")


@pytest.fixture
def in_the_final(season):
    """Online, with the final's three games just started. Also returns the first phase's order."""
    contest = season("heats", NINE, online=True, table_size=3, phases=TWO_PHASES)
    contest.start()
    score_by_seed(contest)
    order = contest.order()
    body(contest.publish(), 201)
    return contest, order


@pytest.mark.full
def test_a_phase_starts_all_its_games_and_the_best_go_on_with_fresh_points(season, mailed):
    contest = season("heats", NINE, online=True, table_size=3, phases=TWO_PHASES, auto_rounds=True)
    contest.start()
    first = of_phase(contest, 1)
    assert (len(first), all(table["game"] for table in first)) == (6, True)
    assert max(Counter((t["round"], e) for t in first for e in t["entries"]).values()) == 1
    assert refusal(contest.publish()) == (409, "round_unfinished")
    assert refusal(contest.post("entries", emails=["late@example.org"]))[0] == 409

    score_by_seed(contest)
    told, standings = mailed(), contest.standings()
    finalists = list(standings)[:3]
    assert field(contest, 2) == set(finalists)
    assert [standings[name]["points"] for name in finalists] == [0, 0, 0]
    assert standings[contest.order()[3]]["points"] > 0
    assert ("You advance to the final" in told["Ada"], "did not advance" in told["Ida"]) == (
        True,
        True,
    )
    assert {table["entries"][0] for table in of_phase(contest, 2)} == {
        contest.entry[name] for name in finalists
    }

    contest.decide(first=finalists[2:])
    assert contest.order()[0] == finalists[2]
    assert body(contest.post("sign-off"))["stage"] == "signed_off"


@pytest.mark.full
def test_points_can_carry_over_and_a_penalty_stays_in_its_phase(season):
    points = {}
    for carry_over in (False, True):
        contest = season("heats", NINE, table_size=3, phases=TWO_PHASES, carry_over=carry_over)
        contest.start()
        body(contest.act_on("Ada", "penalties", points=1, reason="Late"), 201)
        for _heat in range(2):
            score_by_seed(contest)
            body(contest.publish(), 201)
        points[carry_over] = contest.figures("points")["Ada"]
    assert points == {False: 0, True: 11}


def test_a_tie_at_the_cut_waits_for_the_organizer_and_its_lot_settles_no_later_tie(season):
    phases = [{"games": 1, "advance": 3}, {"games": 1}]
    contest = season("heats", "ABCD", table_size=2, phases=phases, auto_rounds=True)
    contest.start("AC", "BD")
    contest.decide()
    assert "C and D are tied for the last place that advances" in contest.waits_for()
    assert of_phase(contest, 2) == []
    body(contest.publish(), 201)
    lucky = contest.name_of(Lot.objects.get(phase=1).order[0])
    seeded = {contest.name_of(e) for each in contest.rows("rounds")[1:] for e in each["byes"]}
    assert field(contest, 2) | seeded == {"A", "B", lucky}


@pytest.mark.full
@pytest.mark.parametrize("now", [False, True])
def test_the_next_best_gets_the_place_of_a_qualifier_who_leaves(in_the_final, mailed, now):
    contest, order = in_the_final
    mailed()
    body(contest.act_on(order[1], "withdraw", by=order[1], now=now))
    assert field(contest, 2) == {order[0], order[2], order[3]}
    assert all(contest.game(table)["status"] == "active" for table in of_phase(contest, 2))
    assert "you get their place in the final" in " ".join(mailed()[order[3]].split())

    body(contest.act_on(order[3], "withdraw", by=order[3]))
    assert field(contest, 2) == {order[0], order[2], order[4]}


@pytest.mark.full
@pytest.mark.parametrize("now", [False, True])
def test_restarted_games_send_one_email_and_no_results(in_the_final, mailed, now):
    contest, order = in_the_final
    mailed()
    body(contest.act_on(order[1], "withdraw", by=order[1], now=now))
    told = mailed()
    restarts = [told[name].count("games were restarted with a new player") for name in order[:4]]
    assert restarts == [1, 0, 1, 0]
    assert not any("result of game" in text for text in told.values())


@pytest.mark.full
def test_the_invitation_names_the_final_and_the_minimum_of_players(season, mailed):
    phases = [{"games": 3, "advance": 16}, {"games": 3, "advance": 4}, {"games": 3}]
    contest = season("heats", "", online=True, table_size=4, phases=phases, min_players=24)
    contest.invite("Ada")
    said = " ".join(mailed()["Ada"].split())
    assert "Phase 2: you play 3 games at the same time, and the best 4 advance. Final: you" in said
    assert "The season needs at least 24 players. Each turn you get an email" in said


@pytest.mark.full
def test_a_qualifier_who_has_moved_keeps_their_games(in_the_final):
    contest, order = in_the_final
    table = of_phase(contest, 2)[0]
    leaver, move = contest.names_at(table)[0], {"turn": 1, "move": "take red green blue"}
    body(contest.client(leaver).post(f"{API}/games/{table['game']}/moves/", move), 201)
    body(contest.act_on(leaver, "withdraw"))
    assert field(contest, 2) == set(order[:3])


@pytest.mark.full
def test_a_tie_for_a_free_place_is_the_organizers_to_settle(season):
    phases = [{"games": 1, "advance": 2}, {"games": 1}]
    contest = season("heats", "ABCD", table_size=2, phases=phases)
    contest.start("AC", "BD")
    contest.decide()
    body(contest.publish(), 201)
    body(contest.act_on("B", "withdraw"))
    assert "has left, and C and D are tied for that place" in contest.waits_for()
    lot = body(contest.post("lots", rank=contest.standings()["C"]["rank"]), 201)
    assert field(contest, 2) == {"A", contest.name_of(lot["order"][0])}


@pytest.mark.parametrize("is_played", [False, True])
def test_a_correction_before_the_cut_changes_who_is_in_the_final(season, is_played):
    phases = [{"games": 1, "advance": 2}, {"games": 2}]
    contest = season("heats", NINE[:4], online=True, table_size=2, phases=phases)
    contest.start(["Ada", "Cleo"], ["Ben", "Dev"])
    contest.decide()
    body(contest.publish(), 201)
    if is_played:
        contest.decide(round_=2)
    upset = of_phase(contest, 1)[1]
    corrected = body(contest.report(upset, {"Ben": (9, 9), "Dev": (15, 9)}, reason="Swapped"))
    assert bool(corrected["warning"]) == is_played
    if is_played:
        body(contest.organizer.post(f"{API}/tables/{upset['id']}/reseat/", {"replay": True}))
    final = of_phase(contest, 2)
    assert field(contest, 2) == {"Ada", "Dev"}
    assert [(bool(table["game"]), table["result"]) for table in final] == [(True, None)] * 2


@pytest.mark.full
def test_in_person_a_missed_heat_scores_nothing_and_an_absent_qualifier_loses_the_place(season):
    contest = season("heats", NINE, table_size=3, phases=TWO_PHASES)
    body(attend(contest, NINE[:6]))
    contest.start()
    assert (field(contest, 1), contest.rows("rounds")[0]["byes"]) == (set(NINE[:6]), [])
    score_by_seed(contest)
    contest.enter_names("Jo")
    assert body(contest.publish(), 201)["name"] == "Heat 2"
    score_by_seed(contest)
    order = contest.order()
    assert Counter(contest.figures("played").values()) == {2: 6, 1: 4}

    body(attend(contest, order[1:]))
    body(contest.publish(), 201)
    assert field(contest, 2) == set(order[1:4])
    first = of_phase(contest, 1)[0]
    marks = {name: (19 - list(contest.entry).index(name), 12) for name in contest.names_at(first)}
    body(contest.report(first, marks, reason="Recount"))
    assert order[0] not in field(contest, 2)


def test_wins_guarantee_a_place_and_the_field_is_filled_to_the_next_size(season):
    heats = {"games": 2, "advance": 2, "guaranteed_wins": 2, "larger_fields": [6, 8]}
    phases = [heats, {"games": 1, "table_size": 3, "winners_advance": True}, {"games": 1}]
    contest = season("heats", "ABCDEFGH", table_size=2, phases=phases, rank_by_wins=True)
    contest.start("AE", "BF", "CG", "DH")
    score_by_seed(contest)
    body(contest.publish("AF", "BG", "CD", "EH"), 201)
    score_by_seed(contest)
    assert body(contest.publish(), 201)["name"] == "Semi-finals"
    assert (len(field(contest, 2)), field(contest, 2) >= set("ABCDE")) == (6, True)
    score_by_seed(contest)
    winners = {min(table) for table in contest.seated(3)}
    assert body(contest.publish(), 201)["name"] == "Final"
    assert field(contest, 3) == winners


def test_a_season_with_a_minimum_waits_for_it(season):
    contest = season("heats", "ABC", min_players=4)
    assert "needs 4 players, and has 3" in body(contest.post("start"), 409)["detail"]


def test_only_the_phases_to_come_can_change(season):
    contest = season("heats", NINE, table_size=3, phases=TWO_PHASES)
    contest.start()
    wider = [{"games": 2, "advance": 4}, {"games": 1, "table_size": 4}]
    assert contest.configure(phases=wider)["phases"] == wider
    longer = {"phases": [{"games": 3, "advance": 4}, {"games": 1}]}
    assert contest.organizer.patch(contest.url(), longer, format="json").status_code == 409


@pytest.mark.parametrize(
    ("phases", "cause"),
    [
        ([], "at least one phase"),
        ([{"games": 3}, {"games": 3}], "how many advance from phase 1"),
        ([{"games": 3, "advance": 4}], "last phase"),
        ([{"games": 1, "advance": 4}, {"games": 1, "advance": 8}, {"games": 1}], "More players"),
        ([{"games": 2, "winners_advance": True}, {"games": 1}], "one game"),
        ([{"games": 0}], "games"),
        ([{"advance": 4}, {"games": 1}], "games"),
        ([7], "phases"),
    ],
)
def test_impossible_phases_are_refused_with_the_cause(api, phases, cause):
    contest = Contest(api, person("Olga"))
    new = {"name": "Cup", "format": "heats", "phases": phases}
    answer = contest.organizer.post(f"{API}/leagues/{contest.league}/tournaments/", new, "json")
    assert (refusal(answer), cause in answer.text) == ((400, "invalid"), True)


def test_each_table_sends_one_winner_whatever_the_points(season):
    phases = [{"games": 1, "winners_advance": True}, {"games": 1}]
    contest = season("heats", "ABCDEFGHI", phases=phases, bye_points=0)
    contest.start("ABCD", "EFG", "HI")
    first, second, third = contest.tables()
    body(contest.report(first, {"A": (15, 9), "B": (15, 9), "C": (9, 9), "D": (8, 9)}))
    body(contest.report(second, {"E": (15, 9), "F": (15, 9), "G": (9, 9)}))
    body(contest.rule(third, "void"))
    body(contest.publish(), 201)
    assert [len(field(contest, 2) & set(tied)) for tied in ("AB", "EF", "HI")] == [1, 1, 1]
    assert Lot.objects.count() == 3


def test_a_corrected_win_that_guarantees_a_place_makes_the_field_grow(season):
    phases = [{"games": 1, "advance": 2, "guaranteed_wins": 1}, {"games": 1}]
    contest = season("heats", "ABCDEF", table_size=2, phases=phases)
    contest.start("AD", "BE", "CF")
    body(contest.rule(third := contest.tables()[2], "void"))
    contest.decide()
    body(contest.publish(), 201)
    body(contest.report(third, {"C": (15, 9), "F": (14, 9)}, reason="It counts"))
    body(contest.publish(), 201)
    assert set(contest.order()[:3]) == set("ABC") >= field(contest, 2)
    assert len(contest.rows("rounds")[1]["byes"]) == 1


@pytest.mark.full
def test_a_final_that_a_leaver_has_resigned_still_waits_for_the_tied_next_best(season):
    phases = [{"games": 1, "advance": 2}, {"games": 1}]
    contest = season("heats", NINE[:4], online=True, table_size=2, phases=phases, auto_rounds=True)
    contest.start(["Ada", "Cleo"], ["Ben", "Dev"])
    contest.decide()
    sweep.run()
    body(contest.act_on("Ben", "withdraw", now=True))
    assert "Cleo and Dev are tied for that place" in contest.waits_for()
    lot = body(contest.post("lots", rank=contest.standings()["Cleo"]["rank"]), 201)
    assert field(contest, 2) == {"Ada", contest.name_of(lot["order"][0])}


def test_in_person_nobody_comes_into_a_phase_after_its_first_game(season):
    phases = [{"games": 1, "advance": 3}, {"games": 2}]
    contest = season("heats", "ABCD", table_size=2, phases=phases)
    contest.start("AC", "BD")
    score_by_seed(contest)
    [*_, bye, next_best] = order = contest.order()
    body(contest.publish(order[:2]), 201)
    score_by_seed(contest)
    body(contest.publish(order[:2]), 201)
    body(contest.act_on(bye, "withdraw"))
    assert contest.order()[-1] == next_best
    assert not AuditLine.objects.filter(act=Act.PLACE_FILLED).exists()


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_season_starts_once_a_substitute_has_given_the_last_answer(season, answer):
    starts_at = timezone.now() + timedelta(days=3)
    contest = season("heats", NINE[:2], online=True, starts_at=starts_at)
    body(contest.act_on("Ben", "substitute", email=person("Cleo").email, reason="Away"))
    sweep.run()
    assert body(contest.get())["stage"] == "entering"
    contest.post(answer, "Cleo")
    sweep.run()
    assert body(contest.get())["stage"] == "playing"


def test_the_best_qualifiers_sit_at_different_tables_of_a_single_game(season):
    phases = [{"games": 1, "advance": 9}, {"games": 1, "winners_advance": True}, {"games": 1}]
    contest = season("heats", NINE, table_size=3, phases=phases)
    contest.start()
    score_by_seed(contest)
    best = set(contest.order()[:3])
    body(contest.publish(), 201)
    assert [len(best & table) for table in contest.seated(2)] == [1, 1, 1]

"""Rivals get the same games, and nobody sits at two tables of a round."""

from collections import Counter
from itertools import combinations

import pytest

from tests.support.games import play
from tests.support.leagues import body, refusal
from tests.support.pages import page, submit
from tests.support.sweeps import sampled
from tournaments.models import Member, Tournament

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit"]


def games(contest):
    """The games of each player. It also checks that nobody is twice in a round."""
    tables = contest.tables()
    seats = Counter((table["round"], entry) for table in tables for entry in table["entries"])
    assert set(seats.values()) == {1}
    return Counter(name for table in tables for name in contest.names_at(table))


def all_meet_once(contest, names):
    games(contest)
    own = [sorted(table) for table in contest.seated() if table <= set(names)]
    return sorted(own) == [list(pair) for pair in combinations(sorted(names), 2)]


@pytest.mark.parametrize("format_", ["round_robin", "divisions"])
@pytest.mark.parametrize("rounds", sampled([None, 6, 7], quick=[None]))
def test_a_household_meets_once_like_everyone_else(season, format_, rounds):
    contest = season(format_, "ABCDEFG", table_size=2, rounds=rounds)
    Member.objects.filter(guest_name__in="AB").update(household="Mill Lane")
    contest.start()
    assert all_meet_once(contest, "ABCDEFG")


@pytest.mark.parametrize(
    ("count", "size", "rounds", "all_at_once"),
    sampled(
        [(7, 2, 4, False), (5, 4, 3, False), (9, 2, 2, True), (5, 4, 4, True), (7, 3, 3, True)],
        quick=[(7, 2, 4, False), (7, 3, 3, True)],
    ),
)
def test_everyone_gets_the_games_that_were_asked_for(season, count, size, rounds, all_at_once):
    names = NAMES[:count]
    contest = season("round_robin", names, table_size=size, rounds=rounds, all_at_once=all_at_once)
    contest.start()
    assert games(contest) == dict.fromkeys(names, rounds)


@pytest.mark.parametrize(
    ("count", "played", "all_at_once"),
    sampled(
        [(n, done, at_once) for n in (2, 3, 4, 5) for done in (0, 1) for at_once in (False, True)],
        quick=[(3, 0, False), (4, 1, False), (3, 0, True)],
    ),
)
def test_a_latecomer_meets_everyone_once(season, count, played, all_at_once):
    names = NAMES[: count + 1]
    settings = {"table_size": 2, "auto_rounds": True, "all_at_once": all_at_once}
    contest = season("divisions", names[:-1], online=True, **settings)
    contest.invite(names[-1])
    contest.start()
    if played:
        contest.decide(round_=1)
        contest.standings()
    body(contest.post("accept", names[-1]))
    assert all_meet_once(contest, names)
    contest.play_on()
    wins = {name: row["won"] * 6 for name, row in contest.standings().items()}
    assert contest.figures("points") == wins


@pytest.mark.parametrize("online", [False, True])
def test_a_latecomer_takes_the_free_seat_while_nobody_has_moved(season, online):
    contest = season("divisions", NAMES[:3], online=online)
    contest.start()
    contest.admit("Dev")
    [table] = contest.tables()
    assert contest.seated() == [set(NAMES[:4])]
    assert not online or len(contest.game(table)["seats"]) == 4


@pytest.mark.full
def test_a_game_with_a_move_is_left_alone_and_the_organizer_is_asked(season, mailed, office):
    contest = season("divisions", NAMES[:3], online=True, rounds=2)
    contest.start()
    first = contest.tables(1)
    play(first[0]["game"], "take red red")
    contest.admit("Dev")
    assert (contest.tables(1), games(contest)["Dev"]) == (first, 1)
    assert "Dev has fewer games than their rivals" in mailed()["Operator"]
    assert "Dev has fewer games" in office.get(page("organize", contest.id)).text


@pytest.mark.full
@pytest.mark.parametrize("format_", ["round_robin", "divisions", "groups"])
def test_in_person_a_latecomer_never_gives_others_a_second_table(season, format_):
    contest = season(format_, "ABCD")
    contest.start()
    first = contest.tables(1)
    contest.enter_names("E")
    assert (contest.tables(1), games(contest)) == (first, dict.fromkeys("ABCDE", 4))


def test_an_added_table_for_someone_who_is_seated_gets_a_round_of_its_own(season):
    contest = season("swiss", "ABCD", table_size=2, rounds=2, auto_rounds=True)
    contest.start()
    contest.enter_names("Z")
    added = body(contest.post("tables", entries=[contest.entry[name] for name in "AZ"]), 201)
    contest.play_on()
    assert (added["round"], games(contest)["A"]) == (2, 3)


def test_a_player_added_to_a_swiss_that_is_played_out_is_too_late(season):
    contest = season("swiss", "ABCD", table_size=2, auto_rounds=True)
    contest.start()
    contest.play_on()
    tables = contest.tables()
    contest.enter_names("E")
    assert "publish" not in contest.waits_for()
    assert (contest.tables(), body(contest.get())["stage"]) == (tables, "played_out")
    assert "you have no games" in contest.rows("entries")[-1]["waits"]


@pytest.mark.full
@pytest.mark.parametrize("settings", [{}, {"division_size": 6}, {"division_size": 6, "rounds": 3}])
def test_groups_are_shown_first_and_play_the_same_number_of_games(season, office, settings):
    contest = season("groups", NAMES, **settings)
    assert "Group B" in office.get(page("organize", contest.id)).text
    contest.start()
    assert games(contest) == dict.fromkeys(NAMES, settings.get("rounds", 4))


def test_a_bye_that_everyone_gets_scores_nothing(season, office):
    contest = season("round_robin", "ABC", table_size=2, all_at_once=True)
    contest.start()
    assert set(contest.figures("points").values()) == {0}
    contest.decide(round_=1)
    assert sorted(contest.figures("points").values()) == [0, 0, 6]
    assert "place-2" not in office.get(page("tournament", contest.id)).text
    Tournament.objects.update(every_bye_scores=True, standings_stale=True)
    assert sorted(contest.figures("points").values()) == [3, 3, 9]


def test_a_bye_in_place_of_a_leavers_game_scores(season):
    contest = season("round_robin", "ABCDE", table_size=2, auto_rounds=True)
    contest.start()
    contest.decide(round_=1)
    leaver, met = contest.names_at(contest.tables(1)[0])
    contest.configure(auto_rounds=False)
    body(contest.act_on(leaver, "withdraw"))
    contest.configure(auto_rounds=True)
    contest.play_on()
    rows = contest.standings()
    for_byes = {name: row["points"] - 6 * row["won"] for name, row in rows.items()}
    assert for_byes == dict.fromkeys("ABCDE", 3) | {leaver: 0, met: 0}


def test_a_later_round_cannot_mix_divisions(season):
    contest = season("divisions", "ABCDEFGH", table_size=2, division_size=4)
    contest.start()
    contest.decide(round_=1)
    answer = contest.publish("AE", "BC", "FG")
    assert refusal(answer) == (400, "invalid")
    assert "A and E are not in the same division" in answer.json()["detail"]


def test_the_organizer_hears_when_a_late_answer_restarts_a_season(season, mailed):
    contest = season("divisions", NAMES[:2], online=True, table_size=2)
    contest.start()
    contest.play_on()
    contest.admit("Cleo")
    assert "the season continues for a late player" in mailed()["Operator"]


def test_a_second_publish_from_a_stale_draft_says_that_it_is_published(season, office):
    contest = season("round_robin", "ABCD", table_size=2)
    drafted = body(contest.post("draft"))["id"]
    contest.start()
    text = submit(office, page("draft", contest.id), round=drafted, publish="")
    assert "Round 1 is already published" in text

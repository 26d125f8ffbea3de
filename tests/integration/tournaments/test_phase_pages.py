"""What players and organizers see of phases and of matches."""

import csv

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from tests.integration.tournaments.test_heats import NINE, TWO_PHASES, of_phase, score_by_seed
from tests.integration.tournaments.test_matches import FOUR, games_of, win
from tests.support.games import person
from tests.support.leagues import body, refusal
from tests.support.pages import browser_of, fill_in, page, prefilled, submit
from tournaments.models import Round, Tournament
from tournaments.selectors import pace_table
from tournaments.services import sweep


def texts(client, url, selector="main"):
    response = client.get(url)
    assert response.status_code == 200
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return [" ".join(each.text.split()) for each in found]


def lines(client, url):
    """The standings' names, headings and cut lines, from the top."""
    return texts(client, url, ".standings tbody :is(td > a, th, .cut td)")


@pytest.mark.full
def test_the_standings_show_the_cut_and_then_who_went_out(season, office):
    contest = season(
        "heats", NINE, online=True, table_size=3, phases=TWO_PHASES, visibility="public"
    )
    contest.start()
    score_by_seed(contest)
    order, url = contest.order(), page("tournament", contest.id)
    assert lines(office, url) == [*order[:3], "Cut line", *order[3:]]
    assert "Pair the next phase" in texts(office, page("organize", contest.id))[0]
    points = contest.figures("points")

    body(contest.publish(), 201)
    finalists = contest.order()[:3]
    expected = ["Final", *finalists, "Phase 1: did not advance", *order[3:]]
    assert lines(office, url) == lines(office, page("embed", contest.id)) == expected
    assert lines(office, f"{url}?phase=1") == [*order[:3], "Cut line", *order[3:]]
    assert lines(office, f"{url}?phase=x") == expected
    assert list(contest.figures("phase").values()) == [2] * 3 + [1] * 6
    earlier = body(standings_of_phase(contest, 1))["results"]
    assert {row["name"]: row["points"] for row in earlier} == points
    assert refusal(standings_of_phase(contest, 3)) == (400, "invalid")
    sheet = list(csv.reader(office.get(page("export", contest.id)).text.splitlines()))
    assert [row[-1] for row in sheet] == ["Phase"] + ["Final"] * 3 + ["Phase 1"] * 6
    assert texts(office, page("games", contest.id), "h2") == ["Final", "Phase 1"]

    best, entry = browser_of(person(order[0])), contest.entry[order[0]]
    seats = [table["entries"].index(entry) + 1 for table in of_phase(contest, 2)]
    assert f"Seats {seats[0]}, {seats[1]}, {seats[2]}." in texts(best, url, "tr.mine")[0]
    assert "Phase reached Final" in texts(best, page("entry", entry))[0]
    assert "next best player gets your place" in texts(best, page("withdraw", entry))[0]
    assert "Phase 1: you did not advance." in texts(browser_of(person(order[-1])), url)[0]


def standings_of_phase(contest, phase):
    return contest.organizer.get(contest.url("standings"), {"phase": phase})


def test_a_swiss_with_a_cut_has_a_cut_line(season, office):
    contest = season("swiss", "ABCD", table_size=2, cut=2, rounds=1, rank_by_wins=True)
    contest.start("AC", "BD")
    contest.decide()
    sweep.run()
    assert lines(office, page("tournament", contest.id)) == ["A", "B", "Cut line", "C", "D"]
    assert texts(office, page("tournament", contest.id), "thead th")[2:4] == ["Won", "Points"]


@pytest.mark.full
def test_the_queries_do_not_grow_with_the_field(season, office):
    counts = []
    for size in (6, 18):
        phases = [{"games": 1, "advance": 3}, {"games": 1, "advance": 2}, {"games": 1}]
        contest = season("heats", [f"P{n}" for n in range(size)], table_size=3, phases=phases)
        contest.start()
        contest.decide()
        body(contest.publish(), 201)
        sweep.run()
        urls = [page(name, contest.id) for name in ("tournament", "games", "attendance", "export")]
        urls += [f"{urls[0]}?phase=1", *body(contest.get("room-link")).values()]
        with CaptureQueriesContext(connection) as queries:
            assert {office.get(url).status_code for url in urls} == {200}
        counts.append(len(queries))
    assert counts[1] <= counts[0]


@pytest.mark.parametrize("online", [False, True])
def test_two_players_are_swapped_in_the_draft_of_a_phase(season, office, online):
    contest = season("heats", NINE, online=online, table_size=3, phases=TWO_PHASES)
    one, two, *others = [table["entries"] for table in body(contest.post("draft"))["tables"]]
    assert "bye" not in texts(office, page("draft", contest.id))[0].lower()
    swap = {f"table-{one[0]}-1": 2, f"table-{two[0]}-2": 1}
    assert "Published" in fill_in(office, page("draft", contest.id), publish="", **swap)
    expected = [[two[0], *one[1:]], [one[0], *two[1:]], *others]
    assert [table["entries"] for table in contest.tables()] == expected


@pytest.mark.full
def test_a_bye_in_a_phase_is_shown_only_if_it_costs_a_game_and_survives_an_edit(season, office):
    phases = [{"games": 3, "advance": 2}, {"games": 1}]
    contest = season("heats", NINE[:5], online=True, table_size=2, phases=phases)
    first = body(contest.post("draft"))["tables"][0]["entries"]
    url = page("draft", contest.id)
    submit(office, url, **prefilled(office, url) | {f"seat-{first[0]}-1": 3})
    asked = office.post(url, prefilled(office, url) | {"publish": ""})
    assert "With fewer games than the others" in asked.text
    contest.start()
    [rested] = [name for name, points in contest.figures("points").items() if points]
    hints = texts(office, page("games", contest.id), "main > p.hint")
    assert [hint for hint in hints if "Bye" in hint] == [f"Bye (in place of a game): {rested}"]


@pytest.mark.full
def test_the_last_result_of_a_phase_is_emailed_with_the_rank_in_that_phase(season, mailed):
    phases = [{"games": 1, "advance": 2}, {"games": 1}]
    contest = season("heats", FOUR, online=True, table_size=2, phases=phases, auto_rounds=True)
    contest.start(["Ada", "Cleo"], ["Ben", "Dev"])
    contest.resign(contest.tables()[0], "Cleo")
    assert "Phase 1: your rank is now 1 of 4." in unwrapped(mailed()["Ada"])
    contest.resign(contest.tables()[1], "Dev")
    told = mailed()
    assert "Phase 1: you finished at rank 1 of 4. You advance to the final." in unwrapped(
        told["Ben"]
    )
    assert "rank 3 of 4. You did not advance." in unwrapped(told["Dev"])


def unwrapped(text):
    return " ".join(text.split())


@pytest.mark.full
def test_a_match_shows_its_score_and_what_follows(season, office, mailed):
    cup = season("knockout", FOUR, online=True, match_games=3)
    cup.start()
    [first] = games_of(cup, "Ada", "Dev")
    cup.resign(first, "Dev")
    board = texts(browser_of(person("Ada")), f"/games/{first['game']}/", "#match")
    assert board == ["Semi-finals, game 1. You lead 1–0. Game 2 has started."]
    told = mailed()
    assert "You lead 1–0. Game 2 has started." in unwrapped(told["Ada"])
    assert "You are behind 0–1. Game 2 has started." in unwrapped(told["Dev"])
    drawn = texts(office, page("bracket", cup.id), ".bracket > text, .bracket g")
    assert set(drawn) == {"Semi-finals", "Ada 1", "Dev 0", "Ben 0", "Cleo 0"}
    assert "even if they are ahead" in texts(office, page("withdraw", cup.entry["Ada"]))[0]

    win(cup, "Ada", "Dev")
    assert texts(office, page("table", first["id"]), "#match") == ["Ada won the match 2–0."]
    win(cup, "Dev", "Ada", reason="Swapped")
    level = "The match is level at 1–1. Game 3 has started."
    assert texts(office, page("table", first["id"]), "#match") == [level]


def test_a_match_is_behind_by_all_its_games_and_not_by_its_latest(season):
    cup = season("knockout", FOUR, online=True, match_games=3)
    cup.start()
    win(cup, "Ada", "Dev")
    [slow] = games_of(cup, "Ben", "Cleo")
    Game.objects.filter(pk=slow["game"]).update(turn=21)
    assert pace_table.holding_up(Tournament.objects.get()) == [slow["id"]]


@pytest.mark.full
def test_a_later_game_of_a_match_is_not_asked_for_too_early(season, office):
    contest = season("round_robin", "AB", table_size=2, match_games=3)
    contest.start()
    assert texts(office, page("results", contest.id), "h3") == ["Round 1, game 1 · Table 1"]
    assert "result of 1 table" in contest.waits_for()
    held = texts(office, page("table", contest.tables()[1]["id"]))[0]
    assert ("starts after the previous game" in held, "Enter result" in held) == (True, False)
    sheets = page("sheets", Round.objects.first().pk)
    assert [len(texts(office, sheets, part)) for part in (".finder", ".slip")] == [1, 3]
    for game, winner in enumerate("AAB"):
        win(contest, winner, "AB".replace(winner, ""), game)
    url = page("table", contest.tables()[0]["id"])
    assert texts(office, url, "#match") == ["A won the match 2–1."]


@pytest.mark.full
def test_a_new_phase_shows_no_cut_form_or_arrows_until_it_has_a_result(season, office):
    phases = [{"games": 2, "advance": 6}, {"games": 1, "advance": 3}, {"games": 1}]
    contest = season("heats", NINE, table_size=3, phases=phases)
    contest.start()
    url = page("tournament", contest.id)
    contest.standings()
    assert texts(office, url, ".standings :is(.cut, .tag)") == []
    score_by_seed(contest)
    contest.standings()
    assert set(texts(office, url, ".standings .tag")) == {"in a place that advances"}
    body(contest.publish(), 201)
    score_by_seed(contest)
    contest.standings()
    assert texts(office, url, ".standings .tag") == ["advances"] * 6

    body(contest.publish(), 201)
    contest.standings()
    assert texts(office, url, ".standings :is(.cut, .tag)") == []
    shown = office.get(url).context["standings"]
    assert [len(row.form) for row in shown] == [0] * 6 + [2] * 3
    assert [row.standing.climbed for row in shown[:6]] == [0] * 6
    states = texts(office, page("players", contest.id), "li.row > span.hint")
    assert sorted(states) == ["Did not advance"] * 3 + ["Playing"] * 6


@pytest.mark.full
def test_a_finalist_who_leaves_has_no_games_to_resign_and_is_replaced_by_name(season, office):
    contest = season("heats", NINE, online=True, table_size=3, phases=TWO_PHASES)
    contest.start()
    score_by_seed(contest)
    order = contest.order()
    body(contest.publish(), 201)
    best, url = browser_of(person(order[0])), page("withdraw", contest.entry[order[0]])
    assert "Also resign" not in texts(best, url)[0]
    assert "You have left" in fill_in(best, url)
    assert "You have already left this season." in fill_in(best, url)
    said = submit(office, page("withdraw", contest.entry[order[1]]))
    assert f"Removed {order[1]} from the season. Playing instead: {order[4]}." in said
    sweep.run()
    assert set(contest.names_at(of_phase(contest, 2)[-1])) == set(order[2:5])


@pytest.mark.full
def test_the_winner_of_a_match_is_told_that_they_advance_unless_it_is_the_final(season, mailed):
    cup = season("knockout", FOUR, online=True, match_games=3, auto_rounds=True)
    cup.start()
    for winner, loser in (("Ada", "Dev"), ("Ben", "Cleo"), ("Ada", "Ben")):
        win(cup, winner, loser)
        assert "You advance" not in mailed()[winner]
        win(cup, winner, loser)
        told = mailed()
        advances = "You won the match 2–0. You advance to the final." in unwrapped(told[winner])
        assert (advances, "You advance" in told[loser]) == (loser != "Ben", False)


def correct(office, contest, table, winner):
    scores = {
        f"table{table['id']}-{seat}-prestige": 15 if name == winner else 10
        for seat, name in enumerate(contest.names_at(table))
    }
    return fill_in(
        office, page("result", table["id"]), **scores, **{f"table{table['id']}-reason": "Swapped"}
    )


@pytest.mark.full
def test_a_correction_says_whom_it_reseats(season, office):
    cup = season("knockout", FOUR, online=True, table_size=2, auto_rounds=True)
    cup.start()
    win(cup, "Ada", "Dev")
    win(cup, "Ben", "Cleo")
    sweep.run()
    said = correct(office, cup, games_of(cup, "Ada", "Dev")[0], "Dev")
    assert "Result saved. Dev replaces Ada in the final. 1 game was restarted." in said


@pytest.mark.full
def test_a_correction_says_what_it_cancels_and_no_loser_is_told_twice(season, office, mailed):
    cup = season("knockout", FOUR, online=True, match_games=3, auto_rounds=True)
    cup.start()
    for winner, loser in 2 * [("Ada", "Dev"), ("Ben", "Cleo")]:
        win(cup, winner, loser)
    assert "did not advance" in mailed()["Cleo"]
    said = correct(office, cup, games_of(cup, "Ada", "Dev")[1], "Dev")
    assert "Result saved. This cancels the final until it is clear who advances." in said
    told = mailed()["Ben"]
    assert ("a round was cancelled" in told, "result of game" in told) == (True, False)
    win(cup, "Dev", "Ada")
    told = mailed()
    assert ("did not advance" in told["Ada"], told["Cleo"]) == (True, "")

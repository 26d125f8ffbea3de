"""Disqualifying a player, annulling their results, and undoing both."""

import pytest

from games.models import Event
from tests.support.games import person
from tests.support.leagues import API, body, refusal
from tests.support.page_reader import page_for
from tests.support.pages import page, submit
from tournaments.models import Tournament

WHY = "Seen with an engine"


def disqualify(contest, name, **data):
    return body(contest.act_on(name, "disqualify", reason=WHY, **data))


def reinstate(contest, name):
    return body(contest.act_on(name, "reinstate"))


def figures(contest):
    rows = contest.standings().items()
    return [(name, r["rank"], r["points"], r["played"], round(r["rating"])) for name, r in rows]


def champions(contest):
    return [row["name"] for row in body(contest.of_league("champions"))["results"]]


@pytest.fixture
def played(season):
    """A round robin that A has won, above B and C."""
    contest = season("round_robin", "ABC", table_size=2, auto_rounds=True)
    contest.start()
    contest.play_on()
    return contest


def test_annulling_counts_the_season_as_if_they_had_not_played_until_it_is_undone(played):
    before = figures(played)
    shown = disqualify(played, "A", annul=True)
    assert (shown["state"], shown["disqualified"], shown["annulled"]) == ("withdrawn", True, True)
    assert figures(played) == [("B", 1, 6, 1, 1516), ("C", 2, 0, 1, 1484)]
    assert disqualify(played, "A")["annulled"]  # A stale request takes nothing back.
    assert reinstate(played, "A")["state"] == "active"
    assert figures(played) == before


def test_without_annulling_the_results_count_and_the_player_is_last(played):
    before = {name: rest for name, _rank, *rest in figures(played)}
    disqualify(played, "A")
    assert figures(played) == [(name, at, *before[name]) for at, name in enumerate("BCA", 1)]
    disqualify(played, "A", annul=True)
    assert played.order() == ["B", "C"]


def test_at_a_larger_table_the_others_game_counts_among_themselves(season, office):
    contest = season("swiss", "ABCD", table_size=4, rounds=1)
    contest.start()
    contest.play_on()
    disqualify(contest, "A", annul=True)
    assert figures(contest) == [("B", 1, 6, 1, 1516), ("C", 2, 3, 1, 1500), ("D", 3, 0, 1, 1484)]
    assert "counts among the others" in office.get(page("table", contest.tables()[0]["id"])).text
    rows = office.get(page("tournament", contest.id)).context["standings"]
    assert [row.form for row in rows] == [["won"], ["lost"], ["lost"]]


@pytest.mark.full
@pytest.mark.parametrize("annul", [False, True])
def test_a_champion_loses_the_title_to_the_other_finalist(season, annul):
    cup = season("knockout", "ABCD", table_size=2, auto_rounds=True)
    cup.start()
    cup.play_on()
    body(cup.post("sign-off"))
    disqualify(cup, "A", annul=annul)
    assert (body(cup.get())["stage"], champions(cup)) == ("closed", [])
    body(cup.post("sign-off"))
    assert (champions(cup), cup.order()) == (["B"], [*"BCD"] if annul else [*"BCDA"])
    reinstate(cup, "A")
    body(cup.post("sign-off"))
    assert champions(cup) == ["A"]


def test_whoever_they_beat_advances_until_it_is_undone(season):
    cup = season("knockout", "ABCD", table_size=2, auto_rounds=False)
    cup.start()
    cup.decide()
    disqualify(cup, "A", annul=True)
    body(cup.publish(), 201)
    assert cup.seated(2) == [{"B", "D"}]
    reinstate(cup, "A")
    assert cup.seated(2) == [{"A", "B"}]


def test_the_others_can_settle_a_tie_that_they_shared_with_them(season):
    contest = season("swiss", "ABC", table_size=3, rounds=1)
    contest.start()
    body(contest.report(contest.tables()[0], dict.fromkeys("ABC", (15, 12))))
    disqualify(contest, "A")
    assert contest.figures("rank") == {"B": 1, "C": 1, "A": 3}
    body(contest.post("lots", rank=1), 201)
    assert list(contest.figures("rank").values()) == [1, 2, 3]


@pytest.mark.full
def test_a_ladder_is_replayed_without_them_and_the_reason_stays_private(ladder, mailed):
    ladder.beat("Cleo", "Ada")
    ladder.beat("Dev", "Cleo")
    under_way = ladder.challenge("Eli", "Cleo")
    before = ladder.order()
    assert before == ["Dev", "Cleo", "Ada", "Ben", "Eli"]
    disqualify(ladder, "Cleo", annul=True)
    assert ladder.game(under_way)["status"] == "finished"
    assert ladder.figures("rating") == dict.fromkeys(["Ada", "Ben", "Dev", "Eli"], 1500)
    assert ladder.order() == ["Ada", "Ben", "Dev", "Eli"]
    emails = mailed()
    assert "Your results no longer count" in emails["Cleo"]
    assert "this game gives you no points" in emails["Eli"]
    seen = [emails, ladder.of_league("audit").text, ladder.rows("rung-changes")]
    assert WHY not in str([*seen, list(Event.objects.values())])
    assert WHY in ladder.get("fair-play").text
    reinstate(ladder, "Cleo")
    assert ladder.order() == ["Dev", "Eli", "Cleo", "Ada", "Ben"]  # The ended game stays lost.


def test_they_cannot_come_back_by_any_other_way(open_ladder):
    ladder = open_ladder("Ada", "Ben", joining="open", visibility="public")
    disqualify(ladder, "Ben")
    assert refusal(ladder.post("join", "Ben")) == (409, "disqualified")
    assert refusal(ladder.act_on("Ben", "invite-again")) == (409, "disqualified")
    assert ladder.admit("Ben")[0]["state"] == "withdrawn"
    assert ladder.act_on("Ben", "reinstate", "Ben").status_code == 403
    assert ladder.client("Ben").post(f"{API}/leagues/{ladder.league}/leave/").status_code == 204
    assert reinstate(ladder, "Ben")["state"] == "withdrawn"


@pytest.mark.full
def test_by_pages(played, office, api):
    entry = played.entry["A"]
    assert api(person("Eve")).get(played.url("fair-play")).status_code == 404
    assert office.post(page("disqualify", entry), {"reason": " "}).context["form"].errors
    text = submit(office, page("disqualify", entry), reason=WHY)
    assert ("Their results still count" in text, WHY in text) == (True, True)
    standings = office.get(Tournament.objects.get().get_absolute_url()).text
    assert (">disqualified<" in standings, ">withdrawn<" in standings) == (True, False)
    assert "already disqualified" in submit(office, page("disqualify", entry), reason=WHY)
    assert "is back in the season" in submit(office, page("reinstate", entry))
    assert "not disqualified" in submit(office, page("reinstate", entry))


def test_annulling_later_has_its_own_page(played, staff):
    disqualify(played, "A")
    form = page_for(staff, page("entry", played.entry["A"])).follow("Annul results")
    assert (form.text("h1"), form.offers("Disqualify")) == ("Annul the results of A?", False)
    assert "Annulled the results of A." in form.submit("Annul results", reason=WHY).html
    assert played.order() == ["B", "C"]


@pytest.mark.full
def test_annulled_games_are_marked_and_each_opponent_gets_one_email(ladder, mailed, ada):
    table = ladder.beat("Ben", "Ada")
    ladder.beat("Cleo", "Ben")
    ladder.beat("Eli", "Dev")
    mailed()
    disqualify(ladder, "Ben", annul=True)
    told = mailed()
    assert set(told) == {"Ada", "Ben", "Cleo"}
    assert told["Ada"].count("the results of Ben are annulled") == 1
    assert (f"Game {table['game']} (" in told["Ada"], "Cleo" in told["Ada"]) == (True, False)
    marked = {
        page("games", ladder.id): 2,
        page("tournament", ladder.id): 2,
        page("league", ladder.league): 2,
        page("entry", ladder.entry["Ada"]): 1,
        f"/games/{table['game']}/": 1,
        ada.get_absolute_url(): 1,
        "/": 1,
    }
    assert {url: page_for(ada, url).texts(".tag").count("annulled") for url in marked} == marked
    reinstate(ladder, "Ben")
    told = mailed()
    assert (set(told), "with them count" in told["Ada"]) == ({"Ada", "Ben", "Cleo"}, True)
    assert "annulled" not in page_for(ada, "/").text()


@pytest.mark.full
def test_undoing_names_the_forfeited_game_and_offers_to_restart_it(ladder, mailed, staff):
    table = ladder.challenge("Ben", "Ada")
    game = f"Game {table['game']} ("
    disqualify(ladder, "Ben")
    told = mailed()
    assert "You were removed from the game." in told["Ben"]
    assert "Ben was removed from the game." in told["Ada"]
    assert "You were removed" in page_for(person("Ben"), "/").text()
    assert "Ben is not playing" in page_for(staff, page("remind", ladder.entry["Ben"])).html
    form = page_for(staff, page("reinstate", ladder.entry["Ben"]))
    assert game in form.text()
    entry = form.submit("Undo disqualification")
    told = mailed()
    assert all(game in told[name] and "restarts it" in told[name] for name in ("Ada", "Ben"))
    entry.follow("Restart").submit("Restart game", reason="My mistake")
    assert ladder.table(table)["result"] is None
    assert not page_for(staff, entry.path).offers("Restart")

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from splendor_site.mail.outbox.models import Message
from tests.support.games import person
from tests.support.leagues import API, body, refusal
from tests.support.pages import browser_of, page, submit
from tests.support.pasts import elo, ratings_of, set_league
from tests.support.smtp import first_link, text_of
from tournaments.models import Report, Tournament
from tournaments.services.results import reports

pytestmark = pytest.mark.usefixtures("reply_address")


def report(contest, by, *names, **data):
    return contest.post("reports", by, places=[contest.entry[name] for name in names], **data)


def answer(contest, made, word, by=None, **data):
    return contest.client(by).post(f"{API}/reports/{made['id']}/{word}/", data)


@pytest.fixture
def made(ladder, sent):
    sent()
    return body(report(ladder, "Cleo", "Cleo", "Ada"), 201)


def test_it_counts_once_when_an_opponent_confirms_and_nobody_else_can(ladder, made):
    assert ladder.order()[0] == "Ada"
    assert [answer(ladder, made, "confirm", by).status_code for by in ("Cleo", "Ben", None)] == [
        403
    ] * 3
    assert [body(answer(ladder, made, "confirm", "Ada"))["state"] for _ in "12"] == ["counted"] * 2
    assert ladder.order()[:3] == ["Cleo", "Ada", "Ben"]
    [table] = ladder.tables()
    assert table["result"]["scores"][0]["unknown"] == ["prestige", "cards"]
    assert "None" not in browser_of(person("Ben")).get(page("table", table["id"])).text


def test_its_date_orders_the_ratings_and_its_rung_moves_now(ladder, clock):
    clock.shift(timedelta(days=10))
    ladder.beat("Ben", "Ada")
    at = timezone.now() - timedelta(days=9)
    made = body(report(ladder, "Ada", "Eli", "Ada", played_at=at, link="https://a.example/1"), 201)
    body(answer(ladder, made, "confirm", "Eli"))
    assert ladder.order()[:3] == ["Ben", "Eli", "Ada"]
    assert ratings_of(ladder) == pytest.approx(
        elo([(1, {"Eli": 1, "Ada": 0}), (2, {"Ben": 1, "Ada": 0})])
    )
    assert ladder.rows("rung-changes")[-1]["moved"][0] == {
        "entry": ladder.entry["Eli"],
        "before": 5,
        "after": 2,
    }
    assert ladder.tables()[-1]["result"]["link"] == "https://a.example/1"


def test_an_organizer_needs_no_cards_and_gives_a_date(ladder, clock):
    at = f"{timezone.localdate() + timedelta(days=1)}T19:00:00Z"
    clock.shift(timedelta(days=3))
    scores = [{"entry": ladder.entry[n], "prestige": p} for n, p in [("Ada", 9), ("Eli", 15)]]
    table = body(ladder.post("results", scores=scores, played_at=at), 201)
    assert (table["result"]["ended_at"], ladder.order()[0]) == (at, "Eli")


@pytest.mark.parametrize(
    ("names", "data"),
    [
        (["Ada", "Ben"], {}),
        (["Cleo", "Cleo"], {}),
        (["Cleo"], {}),
        (["Cleo", "Ada"], {"played_at": "2999-01-01T00:00:00Z"}),
        (["Cleo", "Ada"], {"link": "javascript:alert(1)"}),
    ],
)
def test_a_bad_report_is_refused(ladder, names, data):
    assert refusal(report(ladder, "Cleo", *names, **data)) == (400, "invalid")


def test_the_same_game_reported_again_is_one_game(ladder, made):
    assert body(report(ladder, "Cleo", "Cleo", "Ada"), 201)["id"] == made["id"]
    assert body(report(ladder, "Ada", "Cleo", "Ada"), 201)["state"] == "counted"
    assert (Report.objects.count(), len(ladder.tables())) == (1, 1)


def test_the_mails_link_confirms_with_no_sign_in_and_both_learn_their_rungs(ladder, made, sent):
    [mail] = sent()
    visitor = Client(enforce_csrf_checks=True)
    assert "Cleo beat Ada" in visitor.get(first_link(mail)).text
    assert ladder.tables() == []
    assert "Confirmed." in submit(visitor, first_link(mail), do="confirm")
    told = {mail["To"]: text_of(mail) for mail in sent()}
    assert (
        "You move up from rank 3 to rank 1 in Winter. Your rating is 1516 (+16 for this game)."
        in told["cleo@example.org"]
    )
    assert "Challenge Cleo" not in told["ada@example.org"]  # Too soon for a rematch.


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("confirm", "counted"),
        ("Yes, that's right!", "counted"),
        ("dispute: I won that one", "disputed"),
        ("No", "disputed"),
        ("No, that is wrong. I won.", "disputed"),
        ("Yes\nNo wait, that was the other game", "open"),
        ("Who is this?", "open"),
    ],
)
def test_a_reply_answers_it(made, sent, reply, text, state):
    assert reply(sent()[0], text)
    assert Report.objects.get().state == state


def test_a_reply_from_another_address_does_nothing_and_the_player_is_told(made, sent, reply):
    told = reply(sent()[0], "confirm", From="cleo@example.org")
    assert (told["To"], Report.objects.get().state) == ("ada@example.org", "open")


def test_a_game_is_reported_by_reply_and_by_page(ladder, sent, reply):
    [mail] = [each for each in sent() if each["To"] == "dev@example.org"]
    assert "Ben beat Dev, 15–11" in text_of(reply(mail, "Report: I lost to ben 11-15"))
    assert "Nobody else in Winter is called “Zed”" in text_of(reply(mail, "report: I beat Zed"))
    form = {
        "entry1": ladder.entry["Eli"],
        "entry2": ladder.entry["Ada"],
        "prestige1": 3,
        "prestige2": 15,
    }
    eli = browser_of(person("Eli"))
    assert "Put the winner first" in eli.post(page("new-report", ladder.id), form).text
    assert "Third" not in eli.get(page("new-report", ladder.id)).text
    assert "Eli beat Ada, 16–15" in submit(
        eli, page("new-report", ladder.id), **form | {"prestige1": 16}
    )
    assert "Eli beat Ada" in browser_of(person("Ada")).get("/").text


def test_a_tie_by_reply_is_confirmed_by_the_opponents_page_and_moves_no_rung(ladder, sent, reply):
    [mail] = [each for each in sent() if each["To"] == "dev@example.org"]
    before = ladder.order()
    assert "Was it a tie?" in text_of(reply(mail, "report: I drew with Ben 15-15 cards 12-14"))
    assert "Dev and Ben tied, on" in text_of(reply(mail, "report: Dev and Ben tied"))
    form = {"entry1": ladder.entry["Ben"], "entry2": ladder.entry["Dev"], "tie": "12"}
    assert "Confirmed." in submit(browser_of(person("Ben")), page("new-report", ladder.id), **form)
    [table] = ladder.tables()
    assert [score["place"] for score in table["result"]["scores"]] == [1, 1]
    assert ladder.order() == before


def test_a_tie_by_api_names_players_of_the_game(ladder):
    ada, ben, cleo = (ladder.entry[name] for name in ("Ada", "Ben", "Cleo"))
    for tied in ([ada], [ada, ben], [ben]):
        assert refusal(report(ladder, "Cleo", "Cleo", "Ada", tied=tied)) == (400, "invalid")
    made = body(report(ladder, "Cleo", "Cleo", "Ada", tied=[ada, cleo]), 201)
    assert [line["place"] for line in made["scores"]] == [1, 1]


@pytest.mark.parametrize("is_disputed", [True, False])
def test_disputed_or_unanswered_it_goes_to_the_organizer(
    ladder, made, clock, mailed, office, is_disputed
):
    if is_disputed:
        body(answer(ladder, made, "dispute", "Ada", reason="I won"))
    clock.shift(timedelta(days=3, minutes=1))
    reports.follow_up()
    assert "Cleo beat Ada" in mailed()["Operator"]
    assert "Cleo beat Ada" in office.get(page("organize", ladder.id)).text
    assert ladder.tables() == []
    submit(office, page("report", made["id"]), do="reject" if is_disputed else "count", reason="So")
    assert ("does not count" if is_disputed else "counts in Winter") in mailed()["Cleo"]
    assert len(ladder.tables()) == (not is_disputed)


def test_a_withdrawn_report_sends_no_mail_and_cannot_be_confirmed(ladder, made, sent):
    assert refusal(answer(ladder, made, "withdraw", "Ada")) == (403, "not_reporter")
    body(answer(ladder, made, "withdraw", "Cleo"))
    assert (refusal(answer(ladder, made, "confirm", "Ada")), sent()) == (
        (409, "report_settled"),
        [],
    )


@pytest.mark.parametrize("what", ["switched off", "left"])
def test_one_that_is_overtaken_is_closed_and_says_why(ladder, made, what):
    if what == "left":
        body(ladder.act_on("Cleo", "withdraw", "Cleo"))
    else:
        set_league(ladder, counts_reported_games=False)
        assert refusal(report(ladder, "Ben", "Ben", "Ada")) == (409, "reports_off")
    assert refusal(answer(ladder, made, "confirm", "Ada")) == (409, "report_overtaken")
    reports.follow_up()
    assert Report.objects.get().state == "rejected"
    assert Message.objects.filter(kind="report_news").count() == 2


def test_in_rounds_it_decides_their_table_and_ends_its_game(season):
    swiss = season("swiss", ["Ada", "Ben", "Cleo", "Dev"], online=True, table_size=2)
    swiss.start(["Ada", "Ben"], ["Cleo", "Dev"])
    assert refusal(report(swiss, "Ada", "Ada", "Dev")) == (409, "no_table")
    body(answer(swiss, body(report(swiss, "Ada", "Ben", "Ada"), 201), "confirm", "Ben"))
    assert swiss.game(swiss.tables()[0])["result"]["places"] == [2, 1]
    assert swiss.figures("points")["Ben"] == 6
    late = body(report(swiss, "Cleo", "Cleo", "Dev"), 201)
    swiss.resign(swiss.tables()[1], "Cleo")
    assert refusal(answer(swiss, late, "confirm", "Dev")) == (409, "report_overtaken")


def test_a_dispute_from_a_stale_page_disputes_the_result(ladder, made, sent, client):
    link = first_link(sent()[0])
    submit(client, link, do="confirm")
    assert "You have disputed the result" in submit(client, link, do="dispute", reason="A slip")
    assert [row["reason"] for row in ladder.rows("disputes")] == ["A slip"]


def scored(contest, **prestige):
    return [{"entry": contest.entry[name], "prestige": each} for name, each in prestige.items()]


@pytest.mark.parametrize(
    ("prestige", "days_ago", "cause"),
    [
        ({"Eli": 15, "Ada": 9}, 1, "before the ladder opened"),
        ({"Eli": 15, "Ben": 12, "Ada": 9}, 0, "only two-player games"),
    ],
)
def test_a_game_that_must_move_no_rung_is_refused(ladder, prestige, days_ago, cause):
    at = timezone.now() - timedelta(days=days_ago)
    reported = report(ladder, "Eli", *prestige, played_at=at)
    entered = ladder.post("results", scores=scored(ladder, **prestige), played_at=at)
    assert cause in body(reported, 400)["detail"]
    assert cause in body(entered, 400)["detail"]
    assert (ladder.tables(), ladder.order()[0]) == ([], "Ada")


def test_a_challenge_gets_no_result_from_before_the_opening(ladder):
    table, marks = ladder.challenge("Ben", "Ada"), {"Ben": (15, 12), "Ada": (9, 9)}
    refused = ladder.report(table, marks, played_at=timezone.now() - timedelta(days=1))
    assert (refusal(refused), ladder.game(table)["status"]) == ((400, "invalid"), "active")


@pytest.mark.parametrize("cause", ["before the ladder opened", "only two-player games"])
def test_such_a_report_that_is_stored_already_is_closed(ladder, made, cause):
    if "opened" in cause:
        Report.objects.update(played_at=timezone.now() - timedelta(days=1))
    else:
        third = Tournament.objects.get().entries.get(pk=ladder.entry["Eli"])
        Report.objects.get().lines.create(entry=third, member=third.member, place=3)
    assert cause in body(answer(ladder, made, "confirm", "Ada"), 409)["detail"]
    assert cause in body(answer(ladder, made, "count"), 409)["detail"]
    reports.follow_up()
    assert (Report.objects.get().state, ladder.order()[0]) == ("rejected", "Ada")


def test_a_game_of_the_opening_day_counts_though_the_ladder_opened_after_noon(ladder, clock):
    opening = timezone.now().replace(hour=18)
    Tournament.objects.update(started_at=opening)
    clock.shift(timedelta(days=2))
    form = {"entry1": ladder.entry["Eli"], "entry2": ladder.entry["Ada"]}
    submit(
        browser_of(person("Eli")), page("new-report", ladder.id), **form, played_at=opening.date()
    )
    assert body(report(ladder, "Ada", "Eli", "Ada", played_at=opening), 201)["state"] == "counted"


def test_every_objection_to_a_report_outlasts_the_next_and_the_ruling(open_ladder, office):
    ladder = open_ladder("Ada", "Ben", "Cleo", table_size=3)
    made = body(report(ladder, "Cleo", "Cleo", "Ben", "Ada"), 201)
    said = [("Ada", "I won"), ("Ben", "Wrong day"), ("Ada", "By far"), ("Ada", "I won")]
    for name, reason in said:
        body(answer(ladder, made, "dispute", name, reason=reason))
    ruled = body(answer(ladder, made, "reject", reason="Play again"))
    assert [line["objection"] for line in ruled["scores"]] == ["", "Wrong day", "I won\nBy far"]
    shown = office.get(page("report", made["id"])).text
    assert [shown.count(text) for text in ("I won", "Wrong day", "By far", "Play again")] == [1] * 4


@pytest.mark.full
def test_a_second_dispute_of_a_result_keeps_the_first_up_to_a_limit(ladder):
    table, reasons = ladder.beat("Ben", "Ada"), [f"Reason {number}" for number in range(10)]
    ladder.standings()
    for reason in [*reasons, reasons[0]]:
        body(ladder.rule(table, "dispute", by="Ada", reason=reason))
    assert refusal(ladder.rule(table, "dispute", by="Ada")) == (409, "too_many_disputes")
    assert sorted(row["reason"] for row in ladder.rows("disputes")) == reasons


@pytest.mark.parametrize("by", ["Ada", "Cleo"])
def test_a_second_report_adds_its_scores_and_link(ladder, made, by):
    more = {"scores": scored(ladder, Cleo=15, Ada=11), "link": "https://a.example/1"}
    again = body(report(ladder, by, "Cleo", "Ada", **more), 201)
    assert (again["id"], again["link"]) == (made["id"], more["link"])
    body(answer(ladder, made, "confirm", "Ada"))
    assert sorted(each["prestige"] for each in ladder.tables()[0]["result"]["scores"]) == [11, 15]


@pytest.mark.parametrize(
    ("prestige", "said"), [({}, "1. Ben, 2. Ada"), ({"Ben": 15, "Ada": 11}, "Ben 15, Ada 11")]
)
def test_the_game_shows_what_was_reported_and_invents_no_score(season, mailed, prestige, said):
    swiss = season("swiss", ["Ada", "Ben"], online=True, table_size=2)
    swiss.start(["Ada", "Ben"])
    body(report(swiss, "Ada", "Ben", "Ada"), 201)
    body(report(swiss, "Ben", "Ben", "Ada", scores=scored(swiss, **prestige)), 201)
    board = browser_of(person("Ada")).get(f"/games/{swiss.tables()[0]['game']}/").text
    told = mailed()["Ada"]
    for text in (board, told):
        assert f"The players reported: {said}." in text
        assert "has ruled" not in text
    assert "Ben: 0 prestige" not in told

import re
from datetime import timedelta

import pytest
from django.test import Client

from games.models import Game
from splendor_site.accounts.services import people
from splendor_site.mail.outbox.models import Message
from tests.support.games import person, start_game
from tests.support.leagues import API, Contest, body, refusal
from tests.support.page_reader import page_for, visit
from tests.support.pages import browser_of, page, submit
from tests.support.smtp import text_of
from tournaments.services.seasons import summaries

pytestmark = pytest.mark.usefixtures("reply_address")


def to(name, mails):
    [mail] = [each for each in mails if each["To"] == f"{name.lower()}@example.org"]
    return mail


def links(mail, kind):
    return re.findall(rf"\S+/{kind}/link/\S+", text_of(mail))


@pytest.fixture
def result(ladder, sent):
    """Eli's, who has beaten Dev. No sweep has run since."""
    sent()
    ladder.beat("Eli", "Dev")
    return to("Eli", sent())


def test_a_result_mail_names_the_ladder_rung_and_rating_and_offers_three_challenges(ladder, result):
    assert result["Subject"].startswith("You won against Dev. Your rank: 4 (The Club, ")
    assert (
        "You move up from rank 5 to rank 4 in Winter. Your rating is 1516 (+16 for this game)."
        in text_of(result)
    )
    assert re.findall(r"Challenge (\w+) \(rank", text_of(result)) == ["Cleo", "Ben", "Ada"]
    visitor, link = Client(enforce_csrf_checks=True), links(result, "challenge")[1]
    assert "move up to rank 2" in visitor.get(link).text
    assert len(ladder.tables()) == 1
    assert "/play/" in visitor.post(link)["Location"]
    assert "already playing" in visitor.post(link).text
    assert ladder.seated()[1:] == [{"Eli", "Ben"}]
    assert visitor.get(f"/turns/link/{link.split('/')[-3]}/").status_code == 404


@pytest.mark.parametrize(
    ("text", "answer", "tables"),
    [
        ("challenge Ben", "You have challenged Ben in Winter", 2),
        ("I'd like to challenge ada, please", "You have challenged Ada", 2),
        ("challenge Dev", "only challenge players above you. In Winter you can challenge Cleo", 1),
        ("challenge Cloe", "Nobody else in Winter is called “cloe”", 1),
        ("challenge Ben\nno wait, never mind", "challenge Ben|never mind", 1),
        ("Challenge accepted!", "The game is over", 1),
        ("standings", r"3. Cleo, 1500\s+4. Eli \(you\), 1516", 1),
    ],
)
def test_a_reply_to_it_is_an_order_for_the_ladder(ladder, result, reply, text, answer, tables):
    assert re.search(answer, text_of(reply(result, text)))
    assert len(ladder.tables()) == tables


def test_pause_resume_and_digest_work_by_reply_also_beside_a_move(ladder, sent, reply):
    sent()
    table = ladder.challenge("Ben", "Ada")
    name = ladder.names_at(table)[0]
    answer = reply(to(name, sent()), "take white blue red\npause\ndigest")

    def paused():
        return [row["name"] for row in ladder.rows("entries") if row["paused"]]

    assert (ladder.game(table)["turn"], paused(), person(name).turn_mail) == (2, [name], "digest")
    reply(answer, "resume")
    assert paused() == []


def test_an_order_from_another_address_is_not_done(ladder, result, reply):
    assert "was not done" in text_of(reply(result, "challenge Ben", From="x@example.org"))
    assert len(ladder.tables()) == 1


def test_less_mail_needs_no_sign_in_and_ends_with_the_other_links(game, sent, ada):
    [link] = links(sent()[0], "mail")
    assert "saved" in submit(Client(enforce_csrf_checks=True), link, turn_mail="reminders")
    assert person("Ada").turn_mail == "reminders"
    submit(browser_of(ada), "/settings/mail/new-links/")
    assert Client().get(link).status_code == 404


@pytest.fixture
def week(ladder, clock, sent):
    """Lets a week pass in which Eli has beaten Ben."""

    def passed():
        clock.shift(timedelta(days=6))
        ladder.beat("Eli", "Ben")
        ladder.standings()
        sent()
        clock.shift(timedelta(days=1, minutes=1))
        summaries.queue_due()
        return [mail for mail in sent() if "the week" in mail["Subject"]]

    return passed


def test_the_weekly_mail_has_results_climbers_and_who_is_free(ladder, week, reply):
    ladder.client("Ada").patch(f"{API}/me/", {"wants_club_mail": False})
    body(ladder.act_on("Cleo", "pause", "Cleo"))
    mails = week()
    assert len(mails) == 4
    for line in ("Eli beat Ben", "Eli is up 3, to 2 in Winter", "Winter: Ada, Eli and Ben"):
        assert f"- {line}" in text_of(to("Dev", mails))
    assert "You have challenged Ben" in text_of(reply(to("Dev", mails), "challenge Ben"))
    assert "found no command" in text_of(reply(to("Ben", mails), "Thanks!"))


def test_a_quiet_week_has_no_mail(ladder, sent, clock):
    sent()
    clock.shift(timedelta(days=8))
    summaries.queue_due()
    assert sent() == []


def test_the_weekly_mail_gives_way_to_turn_mail(week, settings, sent):
    sent()
    settings.MAIL_PER_DAY = 6
    assert len(week()) == 2  # In a rush each counts as one and a half, which makes half the cap.
    assert Message.objects.filter(kind="club_week", fault="rationed").count() == 3
    start_game(person("Ada"), person("Ben"))
    assert "Your turn" in to("Ada", sent())["Subject"]


def test_clubmates_are_picked_by_name_and_their_address_stays_hidden(ladder, sent):
    ada, ben = browser_of(person("Ada")), person("Ben").memberships.get()
    sent()
    shown = submit(ada, page("friendly", ladder.league), members=[ben.pk], turn_seconds=3600)
    assert "Ben" in shown
    assert "ben@" not in shown + ada.get("/").text
    assert "Ada invites you" in to("Ben", sent())["Subject"]


def test_an_open_table_starts_when_it_is_full(ladder):
    table = body(ladder.of_league("open-tables", "Ada", seats=3), 201)

    def do(name, word):
        return ladder.client(name).post(f"{API}/open-tables/{table['id']}/{word}/")

    assert "Ada needs 2 more players" in browser_of(person("Dev")).get("/").text
    assert [body(do("Ben", "join"))["game"] for _ in "12"] == [None, None]
    ladder.client("Ben").post(f"{API}/leagues/{ladder.league}/leave/")
    assert (body(do("Cleo", "join"))["game"], do("Stranger", "join").status_code) == (None, 404)
    game = Game.objects.get(pk=body(do("Dev", "join"))["game"])
    assert {seat.name for seat in game.seats.all()} == {"Ada", "Cleo", "Dev"}
    assert refusal(do("Eli", "join")) == refusal(do("Ada", "leave")) == (409, "table_full")


def test_an_organizer_who_leaves_twice_takes_down_no_table(ladder, staff):
    table = body(ladder.of_league("open-tables", "Ada", seats=3), 201)
    route, home = f"{API}/open-tables/{table['id']}", f"/leagues/{ladder.league}/"
    body(ladder.organizer.post(f"{route}/join/"))
    stale = page_for(staff, home)
    for _ in "12":
        body(ladder.organizer.post(f"{route}/leave/"))
    assert "You are not at that table" in stale.submit("Leave").text()
    assert ladder.client("Ben").post(f"{route}/leave/", {"take_down": True}).status_code == 403
    assert len(body(ladder.of_league("open-tables"))["results"]) == 1
    visit(stale.client, home).submit("Cancel table")
    assert body(ladder.of_league("open-tables"))["results"] == []


def test_an_organizer_who_never_joined_takes_a_table_down_by_rest(ladder):
    table = body(ladder.of_league("open-tables", "Ada", seats=3), 201)
    body(ladder.organizer.post(f"{API}/open-tables/{table['id']}/leave/"))
    assert body(ladder.of_league("open-tables"))["results"] == []


def test_nobody_is_invited_by_a_number(api, sent):
    nameless = people.account_for("olga@example.org")
    Contest(api, nameless).invite("Ada")
    assert "An organizer invites you" in text_of(sent()[0])
    office = browser_of(nameless)
    assert re.search('name="own_name"[^>]* required', office.get(page("new-league")).text)
    submit(office, page("new-league"), name="Club", own_name="Olga")
    assert people.owner_of("olga@example.org").name == "Olga"


def test_a_deleted_player_has_one_name_everywhere(ladder):
    table, number = ladder.beat("Ben", "Ada"), f"Player {person('Ben').pk}"
    ladder.client("Ben").post(f"{API}/me/delete/", {"sure": True})
    assert {seat["name"] for seat in ladder.game(table)["seats"]} == {"Ada", number}
    assert ladder.rows("entries")[1]["name"] == number

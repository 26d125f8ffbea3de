"""As the daily cap fills, a player's turns share one mail."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.lobby import services as lobby
from games.models import Game
from splendor_site.mail.outbox.models import Tally
from tests.support.days import Days
from tests.support.games import fresh, person, play, start_game
from tests.support.pages import browser_of
from tests.support.smtp import text_of

TAKE, CAP = "take white blue green", 100


@pytest.fixture(autouse=True)
def days(db, time_machine, settings):
    settings.MAIL_PER_DAY = CAP
    return Days(time_machine, datetime(2030, 3, 4, 12, tzinfo=UTC))


def use(percent):
    Tally.objects.create(minute=timezone.now() - timedelta(hours=8), share="", count=percent)


def subjects(mails):
    return [each.subject for each in mails]


def test_with_room_to_spare_each_turn_has_its_mail(ada, ben, days):
    use(40)
    for _ in range(3):
        start_game(ada, ben)
    assert [each.startswith("Your turn") for each in subjects(days.up(seconds=0))] == [True] * 3


def test_past_half_the_cap_turns_that_wait_together_share_a_mail(ada, ben, sent, reply):
    use(55)
    games = [start_game(ada, ben) for _ in range(3)]
    [mail] = sent()
    assert mail["Subject"] == "3 games are waiting for you"
    assert all(game.seat_at(0).link in text_of(mail) for game in games)
    reply(mail, "\n".join(f"game {game.pk}: {TAKE}" for game in games))
    assert [fresh(game).turn for game in games] == [2] * 3


@pytest.fixture
def held(ada, ben, days):
    """A turn of Ada's, just after she was mailed another."""
    use(85)
    start_game(ada, ben)
    assert len(days.up(minutes=1)) == 1
    game = start_game(ada, ben)
    assert days.up(minutes=1) == []
    return game


@pytest.mark.full
def test_near_the_cap_a_turn_waits_for_others_and_so_does_its_clock(held, ada, ben, days):
    began, deadline = held.clock_started_at, held.deadline
    assert days.up(minutes=30) == []
    assert fresh(held).clock_waits == "not_told"
    start_game(ada, ben)
    while not (mails := days.up(minutes=30)):
        assert timezone.now() - began < timedelta(hours=12)
    assert subjects(mails) == ["3 games are waiting for you"]
    days.up(minutes=1)
    assert fresh(held).clock_waits == ""
    assert fresh(held).deadline >= deadline + timedelta(minutes=30)


@pytest.mark.parametrize("how", ["moves", "resigns"])
def test_a_shared_mail_whose_turns_are_over_is_not_sent(held, ada, days, how):
    for game in Game.objects.all():
        play(game, TAKE) if how == "moves" else lobby.resign(game.seat_at(0), "page")
    assert not [m for m in days.up(hours=13) if m.to == [ada.email] and "waiting" in m.subject]


def test_a_handed_back_plan_is_explained_in_the_shared_mail(ada, ben, sent):
    use(55)
    games = [start_game(ada, ben) for _ in range(2)]
    games[1].seats.filter(player=ada).update(plan_note="Card 204 has gone.")
    [mail] = sent()
    assert "Card 204 has gone." in text_of(mail)
    assert "Card 204 has gone." in mail.get_body(["html"]).get_content()


def test_staff_are_told_that_the_cap_keeps_it_back(held, staff):
    shown = browser_of(staff).get("/staff/").text
    assert "The daily limit is holding some back" in shown
    assert "No problems" not in shown


@pytest.mark.parametrize(("players", "is_confirmed"), [(2, True), (30, False)])
def test_in_a_large_club_receipts_give_way_to_turn_mail_sooner(
    turn_mail, reply, sent, players, is_confirmed
):
    for number in range(players // 2 - 1):
        start_game(person(f"A{number}"), person(f"B{number}"))
    sent()
    use(50)
    assert bool(reply(turn_mail, TAKE)) == is_confirmed


@pytest.mark.full
def test_the_first_emails_of_many_games_are_spread_while_their_clocks_wait(game, ada, ben, days):
    days.up(seconds=0)
    players = [person(f"Player{number}") for number in range(24)]
    opened = lobby.start_many([[player, ben] for player in players[:12]], game.terms)
    opened += lobby.start_many([[player, ben] for player in players[12:]], game.terms)
    assert len(days.up(minutes=2)) == 5
    assert [fresh(each).clock_waits for each in opened] == [""] * 5 + ["not_told"] * 19

    play(game, TAKE)
    assert [mail.to for mail in days.up(minutes=1)] == [[ben.email]]
    assert len(days.up(hours=5)) == 9
    assert len(days.up(hours=6)) == 10
    assert fresh(opened[-1]).deadline - opened[-1].deadline > timedelta(hours=10)


@pytest.mark.full
def test_near_the_cap_combined_emails_leave_at_an_even_rate(ben, days):
    use(70)
    for player in (person(f"Player{number}") for number in range(4)):
        start_game(player, ben)
        start_game(player, ben)
    assert subjects(days.up(minutes=5)) == ["2 games are waiting for you"]
    assert [len(days.up(minutes=62)) for _hour in range(3)] == [1, 1, 1]

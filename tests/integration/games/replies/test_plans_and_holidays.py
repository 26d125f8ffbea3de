from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.clocks import timeouts
from games.replies.parsing.days import read_day
from tests.support.games import fresh, play
from tests.support.positions import game_at
from tests.support.rest import log
from tests.support.smtp import text_of
from tests.support.tables import table

FRIDAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14",
        "14 January",
        "Jan 14th",
        "the 14th of jan 2027",
        "14.1.",
        "1/14/27",
        "Thursday 14 Jan",
        "the 14th",
        "Thursday the 14th",
    ],
)
def test_a_day_is_read_in_any_usual_form(text):
    assert read_day(text, FRIDAY) == date(2027, 1, 14)


@pytest.mark.parametrize(
    "text", ["3/4", "soon", "30 February", "Monday 14 Jan", "9" * 70 + " May", ""]
)
def test_an_ambiguous_or_impossible_day_is_not_guessed(text):
    assert read_day(text, FRIDAY) is None


@pytest.mark.parametrize(
    ("text", "days"),
    [("Sunday", 2), ("this Mon", 3), ("next Monday", 3), ("next Sunday", 9), ("for 2 weeks", 14)],
)
def test_a_day_is_read_by_its_distance(text, days):
    assert read_day(text, FRIDAY) == FRIDAY + timedelta(days)


def test_away_until_pauses_the_clock_and_back_restarts_it(game, turn_mail, reply):
    day = timezone.localdate() + timedelta(days=9)
    assert "paused" in text_of(reply(turn_mail, f"Away until {day}"))
    assert fresh(game).deadline > game.deadline + timedelta(days=9)
    assert "which day" in text_of(reply(turn_mail, "away until soon"))
    reply(turn_mail, "back")
    assert fresh(game).deadline < game.deadline + timedelta(minutes=5)


def test_a_shorter_holiday_by_reply_keeps_the_longer_and_says_so(game, turn_mail, reply):
    last = timezone.localdate() + timedelta(days=9)
    reply(turn_mail, f"away until {last}")
    said = " ".join(text_of(reply(turn_mail, f"away until {last - timedelta(days=5)}")).split())
    assert f"Your last day away is {last:%A} {last.day} {last:%B}" in said
    assert "days that you booked before" in said
    assert fresh(game).deadline > game.deadline + timedelta(days=9)


def test_a_move_and_a_plan_go_in_one_reply(game, turn_mail, reply):
    answer = reply(
        turn_mail, "take red red\nplan buy 301 if it is still there, else take blue blue"
    )
    assert '"buy 301", else "take blue blue"' in text_of(answer)
    assert play(game, "take green green").log.last().move == "take blue blue"


@pytest.mark.parametrize("text", ["save for 204", "Save for #204 please", "plan save for 204"])
def test_saving_by_reply_begins_at_once_and_goes_on(ada, ben, sent, reply, text):
    game = game_at(table(), ada, ben)
    [turn_mail] = sent()
    reply(turn_mail, text)
    game = play(game, "reserve deck 1")
    assert [via for _, via in log(game)] == ["mail", "api", "plan"]
    assert game.seat_at(0).plan == [["save for 204"]]


def test_a_plan_without_a_move_asks_before_it_begins(game, turn_mail, reply):
    question = reply(turn_mail, "plan take red red then take blue blue")
    assert ('with "take red red"' in text_of(question), fresh(game).turn) == (True, 1)
    reply(question, "yes")
    game = play(game, "take green green")
    assert [move for move, _ in log(game)] == ["take red red", "take green green", "take blue blue"]


@pytest.mark.parametrize(
    "text", ["Should I save for 204?", "I'll save for 204 next turn", "save for 204\nno, wait"]
)
def test_talk_of_saving_plays_nothing(ada, ben, sent, reply, text):
    game = game_at(table(), ada, ben)
    reply(sent()[0], text)
    assert fresh(game).turn == 1


def test_a_move_stands_beside_a_plan_that_is_refused(game, turn_mail, reply):
    answer = reply(turn_mail, "take red red\nplan take gold")
    assert "can never be played" in text_of(answer)
    assert (fresh(game).turn, fresh(game).seat_at(0).plan) == (2, [])


@pytest.mark.parametrize("hours", [37, 47])
def test_a_reminder_and_a_last_call_can_be_answered_with_a_move(
    time_machine, game, turn_mail, sent, reply, hours
):
    time_machine.move_to(game.started_at + timedelta(hours=hours))
    timeouts.sweep()
    [warning] = sent()
    reply(warning, "take red red")
    assert fresh(game).turn == 2


def test_moves_for_several_turns_are_asked_about_as_a_plan(game, turn_mail, reply):
    asked = reply(turn_mail, "take white blue red then take green green")
    assert "Should your plan start on this turn" in text_of(asked)
    assert not game.log.exists()
    reply(asked, "yes")
    assert game.log.get().move == "take white blue red"
    assert str(fresh(game).seat_at(0).planned).startswith("take green green")

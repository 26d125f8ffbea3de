from datetime import date

import pytest

from games.replies.parsing import Reading
from games.replies.parsing.days import read_range
from tests.unit.games.replies.mail import reading

WEDNESDAY = date(2027, 3, 10)
MOVE = "take red red"


def days(found):
    """As in "15.3-19.3". A range that has begun starts today."""
    if not (found.away and (span := read_range(found.away_from, found.away, WEDNESDAY))):
        return None
    assert span[1].year == 2027
    return "-".join(f"{day.day}.{day.month}" for day in (max(span[0], WEDNESDAY), span[1]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("away from next Monday until next Friday", "15.3-19.3"),
        ("away from Monday to Friday", "15.3-19.3"),
        ("I'm away Mon-Fri", "15.3-19.3"),
        ("away 15th - 19th", "15.3-19.3"),
        ("away 15/3-19/3", "15.3-19.3"),
        ("away 2027-03-15 - 2027-03-19", "15.3-19.3"),
        ("I'll be away between 15 and 19 March", "15.3-19.3"),
        ("From Monday I'm away until Friday", "15.3-19.3"),
        ("I'm away from Monday. Back on Friday.", "15.3-19.3"),
        ("away next week from Thursday to Friday", "18.3-19.3"),
        ("away from Friday until next Friday", "12.3-19.3"),
        ("away from next Friday until next Monday", "19.3-22.3"),
        ("away from Monday to Monday", "15.3-22.3"),
        ("away from tomorrow until Sunday evening", "11.3-14.3"),
        ("away from the 28th to 3 April", "28.3-3.4"),
        ("away from the 2nd to the 5th", "2.4-5.4"),
        ("away from 8 March until 19 March", "10.3-19.3"),
        ("away 8-19 March", "10.3-19.3"),
        ("away from the 8th to the 19th", "10.3-19.3"),
        ("away from last Monday until next Friday", "10.3-19.3"),
        ("I'm away since Monday until the 19th", "10.3-19.3"),
        ("away till Sunday night", "10.3-14.3"),
        ("away until tomorrow morning", "10.3-11.3"),
        ("away until the end of March", "10.3-31.3"),
        ("away until the end of next week", "10.3-21.3"),
        ("away for the rest of the month", "10.3-31.3"),
        ("I'm on holiday next week", "15.3-21.3"),
        ("Next week I\N{RIGHT SINGLE QUOTATION MARK}m on holiday", "15.3-21.3"),
        ("I'm on holiday in Spain all next week, sorry!", "15.3-21.3"),
        ("I'm away next week. Can you pause my games?", "15.3-21.3"),
        ("I'm away next week, could you pause my games?", "15.3-21.3"),
        ("I'm travelling to Spain next week", "15.3-21.3"),
        ("Just so you know I'll be away until 20 March", "10.3-20.3"),
        ("Please put my games on hold until 20 March", "10.3-20.3"),
        ("I'm away this weekend", "13.3-14.3"),
        ("away for the weekend", "13.3-14.3"),
        ("I'm away today", "10.3-10.3"),
        ("I'm away on Friday", "12.3-12.3"),
        ("away for a week", "10.3-17.3"),
        ("away for the next two weeks", "10.3-24.3"),
        ("away for two weeks from Monday", "15.3-28.3"),
        ("away from Monday for 3 days", "15.3-17.3"),
        ("I'm away, back on Monday", "10.3-15.3"),
        ("Can you pause my games until 20 March?", "10.3-20.3"),
        ("Could you please pause my clock until March 20, thanks", "10.3-20.3"),
        ("Can you pause my games next week please?", "15.3-21.3"),
    ],
)
def test_a_holiday_is_read_beside_a_move(text, expected):
    found = reading(f"{MOVE}\n{text}")
    assert (days(found), found.passed_over) == (expected, ())
    assert (found.moves, found.unsure) == ((MOVE,), False)


@pytest.mark.parametrize("joint", ["\n", ". ", ", ", " and "])
@pytest.mark.parametrize(
    "text", ["away 15-19 March", "please pause my games from Monday to Friday"]
)
def test_a_holiday_may_follow_a_move_or_a_report(joint, text):
    found = reading(f"{MOVE}{joint}{text}")
    assert (found.moves, days(found)) == ((MOVE,), "15.3-19.3")
    found = reading(f"report: I beat Ada 15-11{joint}{text}")
    assert (found.league_commands, days(found)) == (("report I beat Ada 15-11",), "15.3-19.3")


@pytest.mark.parametrize(
    "text",
    [
        *["away until next week", "away until April", "away for a few days", "away from Monday"],
        *["away until Friday or Saturday", "away until Friday, maybe", "I'm away in two weeks"],
        *["If it rains I'm away until Friday", "I might be away next week", "Back on Monday"],
        *["Can you pause my games?", "I'm going on holiday", "I'm off to Spain next week"],
        *["Is it possible to have my games paused over Easter?", "I'm away in April"],
        *["I'm away for most of next week", "I'm away in early April", "away 12-14"],
        "away for a week until 20 March",
    ],
)
def test_an_unclear_holiday_is_named_and_has_no_days(text):
    found = reading(f"{MOVE}\n{text}")
    [named] = found.passed_over or [found.away_line]
    assert (days(found), bool(named), named in text) == (None, True, True)


@pytest.mark.parametrize(
    "text",
    [
        *["Ben is away next week", "I was on holiday last week", "Are you away this weekend?"],
        *["Ben is ill, away until Friday", "Enjoy your holiday next week"],
    ],
)
def test_talk_about_others_or_the_past_is_no_request(text):
    assert reading(f"{MOVE}\n{text}") == Reading((MOVE,))


def test_the_first_of_two_holidays_is_named():
    found = reading("away this weekend\naway 1-5 April")
    assert (days(found), found.passed_over) == ("1.4-5.4", ("away this weekend",))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I beat Ada Lovelace and Charles Babbage 15-11-9 at the club last", "Saturday"),
        ("I beat Ada 15-11", "cards 12-14"),
    ],
)
def test_a_report_may_go_on_in_the_next_line(first, second):
    assert reading(f"report: {first}\n{second}").league_commands == (f"report {first} {second}",)


@pytest.mark.parametrize("line", ["yesterday", "That was last Saturday."])
def test_a_reports_day_may_be_on_the_next_line(line):
    [report] = reading(f"report: I beat Cleo 15-11\n{line}").league_commands
    assert report == f"report I beat Cleo 15-11 {line.removeprefix('That was ')}"


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        ("I lost to Ben 11-15 cards 14-12", True),
        ("We played yesterday and I won 15-9, please record it", True),
        ("I beat you 15-9 last time", False),
    ],
)
def test_a_result_without_the_word_report_is_named(line, is_named):
    found = reading(f"{MOVE}\n{line}")
    assert (found.moves, found.league_commands, bool(found.passed_over)) == ((MOVE,), (), is_named)

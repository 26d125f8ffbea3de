from datetime import date

import pytest

from tournaments.report_parser import UnclearReport, parse

WEDNESDAY = date(2027, 3, 10)


def players(text):
    """As in "me 15 12, Ada 11 14", without the figures that were not given."""
    found = parse(text, WEDNESDAY).players
    return ", ".join(
        " ".join([name or "me", *(str(each) for each in figures if each is not None)])
        for name, *figures in found
    )


@pytest.mark.parametrize(
    "text",
    [
        "I beat Ada 15-11 cards 12-14",
        "I beat Ada 15-11, 12-14 cards",
        "I beat Ada 15-11 (12 cards to 14)",
        "I beat Ada 15-11 (cards: 12-14).",
        "I beat Ada, cards 12-14, score 15-11",
        "I beat Ada with 12-14 cards 15-11",
        "I beat Ada 15 to 11 with 12 to 14 cards on 6 March",
        "I beat Ada 15-11 on 6 March cards 12-14",
        "Yesterday I won 15\N{EN DASH}11 against Ada at the club, cards 12-14. Thanks!",
        "I beat Ada by 15 points to 11, 12 cards to 14",
        "I beat Ada 12-14 cards 15-11",
        "I beat Ada 15-11 with 12 cards to her 14, good game",
        "Ada lost to me 11-15 cards 14-12",
    ],
)
def test_scores_and_cards_are_told_apart(text):
    assert players(text) == "me 15 12, Ada 11 14"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I beat Ada", "me, Ada"),
        ("lost to Ada Lovelace 11-15.", "Ada Lovelace 15, me 11"),
        ("I lost to Ada 11-15 cards 14-12", "Ada 15 12, me 11 14"),
        ("I lost to Ada 15-11 cards 12-14", "Ada 15 12, me 11 14"),
        ("I lost to Ada 15-15 cards 14-12", "Ada 15 12, me 15 14"),
        ("I lost to Ada 15-15 cards 12-14", "Ada 15 12, me 15 14"),
        ("I lost to Ada 15-15", "Ada 15, me 15"),
        ("I beat Ada 15-15 on cards 12-14", "me 15 12, Ada 15 14"),
        ("I beat Ada 15-15, 12-14 on cards", "me 15 12, Ada 15 14"),
        ("I beat Ada on cards, 15-15", "me 15, Ada 15"),
        ("I beat Ada, cards 14-12", "me 14, Ada 12"),
        ("Ada beat me and Bo 15-9-3", "Ada 15, me 9, Bo 3"),
        ("I beat Ada, Bo and Cy 15-3-9-12", "me 15, Cy 12, Bo 9, Ada 3"),
        ("I lost to Ada and Bo 9-15-12 cards 7-8-9", "Ada 15 8, Bo 12 9, me 9 7"),
        ("I lost to Ada and Bo 15-12-9", "Ada 15, Bo 12, me 9"),
        ("I beat Jan 15-11", "me 15, Jan 11"),
        ("I beat April 6 March", "me, April"),
        ("I beat Sun on Sunday", "me, Sun"),
        ("I beat Drew", "me, Drew"),
        ("Drew beat me", "Drew, me"),
        ("I drew with Drew", "me, Drew"),
    ],
)
def test_each_player_gets_their_own_figures(text, expected):
    assert players(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I drew with Ada", "me, Ada"),
        ("I tied with Ada 15-15 cards 12-12 yesterday", "me 15 12, Ada 15 12"),
        ("I tied Ada 15-15", "me 15, Ada 15"),
        ("Ada and I drew 15 all, 12 cards each", "Ada 15 12, me 15 12"),
        ("draw with Ada 16-16", "me 16, Ada 16"),
        ("It was a tie between Ada and me", "me, Ada"),
        ("I tied with Ada and beat Bo 15-15-9", "me 15, Ada 15, Bo 9"),
    ],
)
def test_a_tie_is_read(text, expected):
    assert (players(text), parse(text, WEDNESDAY).tied) == (expected, 2)


@pytest.mark.parametrize(
    "when",
    [
        *["last Saturday", "on Saturday", "Saturday night", "on Sat", "on Saturday last week"],
        *["four days ago", "4 days ago", "on 6 March", "6th of March 2027", "March 6", "the 6th"],
        *["on Saturday 6 March", "on Saturday the 6th", "2027-03-06", "on 6/3", "Sat, 6 Mar"],
    ],
)
def test_a_day_is_read_in_any_position(when):
    for text in ["I beat Ada 15-11 {}", "I beat Ada {} 15-11", "{}, I beat Ada, 15-11"]:
        assert parse(text.format(when), WEDNESDAY).day == date(2027, 3, 6)
        assert players(text.format(when)) == "me 15, Ada 11"


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("", WEDNESDAY),
        ("this morning", WEDNESDAY),
        ("on Wednesday", WEDNESDAY),
        ("last Wednesday", date(2027, 3, 3)),
        ("last night", date(2027, 3, 9)),
        ("yesterday evening", date(2027, 3, 9)),
        ("the day before yesterday", date(2027, 3, 8)),
        ("on the 28th", date(2027, 2, 28)),
        ("on 28 December", date(2026, 12, 28)),
        ("on 11 March 2026", date(2026, 3, 11)),
        ("15-11-2026", date(2026, 11, 15)),
    ],
)
def test_a_day_is_in_the_past(when, day):
    assert parse(f"I beat Ada {when}", WEDNESDAY).day == day


def test_a_link_is_kept_whole():
    link = "https://a.example/T?x=1-2"
    assert parse(f"won against Ada {link}.", WEDNESDAY).link == link


@pytest.mark.parametrize(
    "text",
    [
        *["", "Ada won", "I drew", "I beat Ada 15-3-2", "I beat Ada 15-11 with 12 cards"],
        *["I beat Ada 15-15 cards 14-12", "I lost to Ada cards 12-14", "I beat Ada and Bo 9-15-3"],
        *["I beat Ada on 11 March", "I beat Ada on 3 May", "I beat Ada on the 11th"],
        *["I beat Ada 15-11 12-14", "I beat Ada 15-11 cards 12/14"],
        *["I beat Ada tomorrow", "I beat Ada next Monday", "I beat Ada last week"],
        *["I beat Ada on 2/3", "I beat Ada on 12/3", "I beat Ada on Friday 6 March"],
    ],
)
def test_an_unclear_report_is_refused(text):
    with pytest.raises(UnclearReport):
        parse(text, WEDNESDAY)


def test_a_day_just_after_new_year_is_not_last_january():
    with pytest.raises(UnclearReport, match="in the future"):
        parse("I beat Ada on 2 January", date(2026, 12, 30))

"""Invented results in the shapes that people keep. The expectations are model-labelled."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.lists import Unreadable
from games.lists.zones import zone_in
from tests.support.spreadsheets import text, xlsx
from tournaments import hearsay
from tournaments.histories import Choices, Matcher, Use, read

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
TODAY = date(2026, 12, 29)


def history(lines, **choices):
    return read(lines.replace(" | ", "\n").encode(), Choices(**choices), TODAY)


def places(lines, **choices):
    found = history(lines, **choices)
    assert found.problems == []
    return [" ".join(f"{s.name}{s.place}" for s in game.seats) for game in found.games]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_as_expected(name):
    found = read((FILES / name).read_bytes(), Choices(), TODAY)
    games = [{"date": game.date.isoformat(), "places": game.places} for game in found.games]
    assert (games, len(found.problems)) == tuple(EXPECTED[name].values())


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Loser,Winner,Date | A,B,@", ["B1 A2"]),
        ("Datum;Sieger;Verlierer | @;A;B", ["A1 B2"]),
        ("Date,Winner,Opponent | @,A,B", ["A1 B2"]),
        ("Date,Winner,Loser 1,Loser 2 | @,A,B,C | @,A,B,", ["A1 B2 C2", "A1 B2"]),
        ("Date,Winner,Loser 1,Loser 2,Score | @,A,B,C,15-3-9", ["A1 C2 B3"]),
        ("Date,1st,2nd,3rd,4th | @,A,B,C,-", ["A1 B2 C3"]),
        ("Date,Winner,Winner's score,Loser,Loser's score | @,A,15,B,15", ["A1 B2"]),
        ("Date,Challenger,Defender,Winner | @,A,B,b | @,A,B,draw", ["B1 A2", "A1 B1"]),
        ("Date,Player A,Player B,Result | @,A,B,9:15 | @,A,B,1-0", ["B1 A2", "A1 B2"]),
        (
            "Date,Player,Opponent,Result | @,A,B,L | @,A,B,Won | @,A,B,D",
            ["B1 A2", "A1 B2", "A1 B1"],
        ),
        ("Date,Player,Score,Player,Score | @,A,3,B,15", ["B1 A2"]),
        ("Date,P1,P2,P1 pts,P2 pts,P1 cards,P2 cards | @,A,B,15,15,14,12", ["B1 A2"]),
        ("Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 | @,A,15,B,15,C,0", ["A1 B1 C3"]),
        ("Date,Player 1,Score 1,Player 2,Score 2 | @,A,resigned,B,0", ["B1 A2"]),
        ("Date,Player 1,Score 1,Player 2,Score 2,Winner | @,A,15,B,15,B", ["B1 A2"]),
        ("Date,Ann,Bo,Cy | @,2,1,3 | @,1,,2", ["Bo1 Ann2 Cy3", "Ann1 Cy2"]),
        ("Date,Who won?,Who lost? | @,A,B", ["A1 B2"]),
        ("Date,Winner,Losers,Players | @,A,B & C,3", ["A1 B2 C2"]),
        ("Date;Players;Winner | @;A, B and C;b", ["B1 A2 C2"]),
        ("Date;Players;Score | @;A, B;9-15", ["B1 A2"]),
        ("Date,Challenger,Defender,Winner | @,A x,B,a | @,A x,B,Defender", ["A x1 B2", "B1 A x2"]),
        (
            "Date,Player 1,Player 2,Result | @,A,B,0-1 | @,A,B,½-½ | @,A,B,draw",
            ["B1 A2", *["A1 B1"] * 2],
        ),
        ("Date,Table,Player,Points,Prestige | @,1,A,3,14 | @,1,B,3,15", ["B1 A2"]),
        ("Date,Ann,Bo,Cy | @,15,,9 | @,4,16,-", ["Ann1 Cy2", "Bo1 Ann2"]),
        ("Game,Date,Name,Place | 1,@,A,2nd | 2,@,A,1 | 1,@,B,1st | 2,@,B,1", ["B1 A2", "A1 B1"]),
        ("Game,Date,Name,Place | 1,@,A,1 | 1,@,B,1 | 1,@,C,2", ["A1 B1 C3"]),
        ("Game,Date,Name,Score,Place | 1,@,A,16,2 | 1,@,B,9,1", ["B1 A2"]),
        ("Game,Date,Name,Score | 1,@,A,9 | ,,B,15 | 2,@,A,15 | ,,C,2", ["B1 A2", "A1 C2"]),
        (
            "Date,Table,Player,VP | @,1,A,9 | @,1,B,15 | 2024-02-01,1,C,15 | 2024-02-01,1,D,1",
            ["B1 A2", "C1 D2"],
        ),
        ("Date,Player,Score | @,A,9 | @,B,15 | @,A,15 | @,C,2", ["B1 A2", "A1 C2"]),
        ("Date,Player,Place | @,A,1 | @,B,2 | @,C,1 | @,D,2", ["A1 B2", "C1 D2"]),
        ("Game,Date,Player,Winner | 1,@,A, | 1,@,B,x | 1,@,C,", ["B1 A2 C2"]),
        (
            "Our results, all of them |  | Date\tWinner\tLoser | @\tA, a\tB | Date\tWinner\tLoser",
            ["A, a1 B2"],
        ),
    ],
)
def test_each_shape_gives_its_places(lines, expected):
    assert places(lines.replace("@", "2024-01-05")) == expected


@pytest.mark.parametrize(
    "written",
    [
        *["2024-03-14", "2024/3/14", "2024-03-14 19:30:00", "2024-03-14T23:30:00Z", "20240314"],
        *["14.03.2024", "14.3.24", "3/14/2024 7:30 PM", "14-03-2024", "Thu 14/03/2024", "45365"],
        *["14 March 2024", "March 14th, 2024", "14-Mar-24", "Thursday, 14 March 2024"],
        *["14. März 2024", "14 mars 2024", "14 de marzo de 2024"],
    ],
)
def test_dates_come_as_people_write_them(written):
    [game] = history(f"Date;Winner;Loser | {written};A;B").games
    assert game.date == date(2024, 3, 14)


def test_day_and_month_are_told_by_another_row_or_else_asked_for():
    def days(*cells, **choices):
        found = history(" | ".join(["Date,Winner,Loser", *(f"{c},A,B" for c in cells)]), **choices)
        return [game.date.month for game in found.games], found.doubtful_date

    assert days("2/4/2024", "13/4/2024") == ([4, 4], "")
    assert days("2/4/2024", "4/13/2024") == ([2, 4], "")
    assert days("2/4/2024", "5/5/2024", "2024-01-20") == ([5, 1], "2/4/2024")
    assert days("2/4/2024", "13/4/2024", "4/13/2024") == ([4, 4], "2/4/2024")
    assert days("11.3.24", "3/13/2024") == ([3], "11.3.24")
    assert days("2/4/2024", dates="month_first") == ([2], "")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",A,15,B,3", "The date is missing."),
        ("14 March,A,15,B,3", "“14 March” is no date with a day, a month and a year."),
        ("31.02.2024,A,15,B,3", "“31.02.2024” is no date with a day, a month and a year."),
        ("2027-01-01,A,15,B,3", "“2027-01-01” is in the future."),
        ("2024-01-05,A,15, a ,3", "“A” is in this game twice."),
        ("2024-01-05,A,15,,3", "The name under “Player 2” is missing."),
        ("2024-01-05,A,15,B,", "“B” has no score."),
        ("2024-01-05,A,lots,B,3", "“lots” is no score."),
        ("2024-01-05,A,,B,", "Nothing says who won: it has no winner, places or scores."),
    ],
)
def test_a_bad_row_is_named_with_its_fault(row, reason):
    found = history(f"Title | Date,Player 1,Score 1,Player 2,Score 2 | {row}")
    assert (found.games, found.problems) == ([], [(3, reason)])


@pytest.mark.parametrize("last", ["1,2024-01-05,C,?x", "1,someday,C,3", "1,2024-01-05,,3"])
def test_one_bad_seat_takes_its_whole_game_out(last):
    found = history(f"Game,Date,Player,Score | 1,2024-01-05,A,15 | 1,2024-01-05,B,9 | {last}")
    assert (found.games, [problem.row for problem in found.problems]) == ([], [4])


def test_every_sheet_of_results_is_read_and_the_others_are_named():
    header = ["Date", "Winner", "Loser", "Pub"]
    data = xlsx(
        Members=[["Name", "Email"], ["A", "a@example.org"]],
        Old=[header, [date(2023, 2, 1), "A", "B"]],
        New=[header, [date(2024, 2, 1), "B", "A"], ["", "A", "B"]],
    )
    found = read(data, Choices(), TODAY)
    assert [game.date for game in found.games] == [date(2023, 2, 1), date(2024, 2, 1)]
    assert found.problems == [(3, "New: The date is missing.")]
    assert found.notes == ["The sheet “Members” was not used.", "Column D, “Pub”, was not used."]
    assert len(read(data, Choices(sheet="Old"), TODAY).games) == 1


def test_figures_that_are_no_prestige_are_not_kept():
    rows = "2024-01-05,A,B,15-11 | 2024-01-05,A,B,11-15 | 2024-01-05,A,B,1-0"
    games = history(f"Date,Winner,Loser,Score | {rows}").games
    assert [game.seats[0][1:] for game in games] == [(1, 15), (1, None), (1, None)]


def test_a_column_can_be_given_its_use():
    lines = "Date,Winner,Victim | 2024-01-05,A,B"
    assert places(lines, columns={"C": Use.LOSER}) == ["A1 B2"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "No headings"),
        (b"Winner,Loser\nA,B", "No column of dates"),
        (b"Date,Winner,Loser", "empty below its header"),
        (b"%PDF-1.4", "a PDF"),
        (b"Date,Winner,Loser\n" + b"2024-01-05,A,B\n" * 25_001, "more than 25,000 games"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, Choices(), TODAY)


HEADINGS = st.sampled_from(
    ["Winner", "Loser", "Player", "Score", "Place", "Game", "2nd", "A", "Bo"]
)
CELLS = st.sampled_from(
    ["", "A", "B", "15", "1", "15-3", "draw", "1/2/24", "2024-01-05", "²", "0/0/0"]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(HEADINGS, max_size=7), st.lists(st.lists(CELLS | st.text(max_size=9), max_size=7)))
def test_any_table_is_refused_or_gives_whole_games(header, rows):
    try:
        found = read(text([["Date", *header], *rows]).encode(), Choices(dates="day_first"), TODAY)
    except Unreadable:
        return
    assert all(2 <= len(game.places) <= 4 and game.seats[0].place == 1 for game in found.games)


def test_a_name_is_a_member_exactly_or_perhaps():
    matcher = Matcher([("Ida Fenwick", 1), ("Zoë Müller", 2), ("Ida Ray", 3), ("z@example.org", 2)])
    assert [matcher.exactly(name) for name in (" ida  FENWICK", "Z@example.org", "Ida")] == [
        [1],
        [2],
        [],
    ]
    near = ["Zoe Muller", "Fenwick, Ida", "Ida F.", "Ida", "Ida Fenwik", "Joss", "Ida Brown"]
    assert [matcher.perhaps(name) for name in near] == [[2], [1], [1], [1, 3], [1], [], []]


def test_a_zone_is_read_as_people_write_it():
    written = ["europe/berlin", "New York", "Pacific Time", "CET", "UTC+2", "GMT-05:00", "IST"]
    assert [zone_in(each) for each in written] == [
        *["Europe/Berlin", "America/New_York", "America/Los_Angeles", "Europe/Berlin"],
        *["Etc/GMT-2", "Etc/GMT+5", ""],
    ]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("I beat Ada", (["", "Ada"], [], [], None, "")),
        ("lost to Ada Lovelace 11-15.", (["Ada Lovelace", ""], [15, 11], [], None, "")),
        (
            "Ada beat me and Bo 15-9-3 yesterday",
            (["Ada", "", "Bo"], [15, 9, 3], [], date(2026, 12, 28), ""),
        ),
        ("I beat Ada 15-15, cards 12-14", (["", "Ada"], [15, 15], [12, 14], None, "")),
        ("I beat Ada on Sunday, 15-3", (["", "Ada"], [15, 3], [], date(2026, 12, 27), "")),
        ("I beat Don on 2026-12-03", (["", "Don"], [], [], date(2026, 12, 3), "")),
        (
            "won against Ada on 3 May https://a.example/T?x=1-2",
            (["", "Ada"], [], [], date(2026, 5, 3), "https://a.example/T?x=1-2"),
        ),
    ],
)
def test_a_game_is_heard_from_a_line_of_mail(said, heard):
    assert hearsay.read(said, TODAY) == heard


@pytest.mark.parametrize("said", ["", "Ada won", "I beat Ada 15-3-2", "I beat Ada on 3/4"])
def test_what_cannot_be_heard_for_sure_is_refused(said):
    with pytest.raises(hearsay.Misheard):
        hearsay.read(said, TODAY)


@pytest.mark.parametrize("score", ["15-11", "11-15"])
def test_the_winner_has_the_higher_score_when_the_loser_comes_first(score):
    data = f"Score,Loser,Winner,Date\n{score},Ben,Ada,2024-01-20".encode()
    [game] = read(data, Choices(), date(2026, 1, 1)).games
    assert [(seat.name, seat.prestige) for seat in game.seats] == [("Ada", 15), ("Ben", 11)]

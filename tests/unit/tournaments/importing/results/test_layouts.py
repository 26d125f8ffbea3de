"""Invented results in the shapes that people keep. The expectations are model-labelled."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from splendor_site.core.lists import Unreadable
from splendor_site.core.lists.zones import zone_in
from tests.support.results import history, places, read_file
from tests.support.spreadsheets import text, xlsx
from tournaments.importing.names import Matcher

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_as_expected_and_only_a_missing_date_is_asked_for(name):
    expected = EXPECTED[name]["games"]
    found = read_file((FILES / name).read_bytes(), {n for game in expected for n in game["places"]})
    games = [{"date": game.date and str(game.date), "places": game.places} for game in found.games]
    assert (games, len(found.problems)) == (expected, EXPECTED[name]["problem_rows"])
    assert [each.code for each in found.questions] == ([] if expected[0]["date"] else ["date"])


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
        ("Date,Name,Score | @,A,15 | @,B,9 | @,C,14 | @,E,2", ["A1 C2 B3 E4"]),
        ("Date,Name,Result | @,A,W | @,B,L | @,C,W | @,E,L", ["A1 B2", "C1 E2"]),
        ("Date,Name,Place | @,A,1 | @,B,2 | @,C,3 | @,E,1 | @,Bo,2", ["A1 B2 C3", "E1 Bo2"]),
        ("Date,Round,Name,Place | @,1,A,1 | @,1,B,2 | @,1,C,1 | @,1,E,2", ["A1 B2", "C1 E2"]),
        ("Date,Name,Winner | @,A,B | @,B,B | @,C,C | @,E,C", ["B1 A2", "C1 E2"]),
        ("Date,Third,Second,First | @,A,B,C", ["C1 B2 A3"]),
        ("Date,First,Second,Winner | @,A,B,B | @,C,A,C", ["B1 A2", "C1 A2"]),
        ("Date,P1,P2,P3,Winner,Second | @,A,B,C,B,C", ["B1 C2 A3"]),
        ("Date,Player 1,Player 2,Score 2,Score 1 | @,A,B,15,9", ["B1 A2"]),
        ("Date,Player 1,Player 2,Winner | @,A,B,2", ["B1 A2"]),
        ("Date,Winner,Loser | @,Ann (15),Bo (9)", ["Ann1 Bo2"]),
        ("Date,Winner,Loser | @,A & B,C", ["A1 B1 C3"]),
        ("Date,Winner,Loser | @ | ,A,B", ["A1 B2"]),
        ("Date,Name,Winner,Loser | @,B,A,B", ["A1 B2"]),
        ("Date,Ann,Bo,Ann cards,Bo cards | @,15,15,14,12", ["Bo1 Ann2"]),
        ("Date,Ann,Bo,Cy | @,W,L, | @,,L,W", ["Ann1 Bo2", "Cy1 Bo2"]),
        ("Date,Winner,Loser,Checked | @,A,B,yes | @,B,A,yes", ["A1 B2", "B1 A2"]),
        ('Date,Players,Place | @,"A, B, C","2, 1, 3"', ["B1 A2 C3"]),
        ("Date,Player,Opponent,Did you lose? | @,A,B,No | @,A,C,Yes", ["A1 B2", "C1 A2"]),
        ('Date,Players,Winner,Last place | @,"A, B, C",A,B', ["A1 C2 B3"]),
        ("Date,Your name,Opponent,Who won? | @,A,B,Me | @,A,C,My opponent", ["A1 B2", "C1 A2"]),
        ("Date,Ann,Bo | @,15,15*", ["Bo1 Ann2"]),
        ("Date,Player,Result,Opponent | @,A,beat,B | @,A,lost to,C", ["A1 B2", "C1 A2"]),
        ("Date,Winner,Loser | Splendor | @,A,B | Azul | @,B,A", ["A1 B2"]),
        ("Date,Your name,Opponent,Did you win?,Score | @,A,B,No,9-15", ["B1 A2"]),
        (
            "date,quantity,player 1 name,player 1 score,player 1 new,player 1 win,"
            "player 2 name,player 2 score,player 2 new,player 2 win | @,1,A,9,0,0,B,15,1,1",
            ["B1 A2"],
        ),
        ("mikor,ki,pont,kivel,pont 2 | @,A,9,B,15", ["B1 A2"]),
        ("@,A,9,B,15 | @,C,16,A,3", ["B1 A2", "C1 A2"]),
        ("Game,Date,Name,Score | 1,@,A,9 | ,,B,15 | 2,@,A,15 | ,,C,2", ["B1 A2", "A1 C2"]),
        (
            "Date,Table,Player,VP | @,1,A,9 | @,1,B,15 | 2024-02-01,1,C,15 | 2024-02-01,1,D,1",
            ["B1 A2", "C1 D2"],
        ),
        ("Date,Player,Score | @,A,9 | @,B,15 | @,A,15 | @,C,2", ["B1 A2", "A1 C2"]),
        ("Date,Player,Place | @,A,1 | @,B,2 | @,C,1 | @,D,2", ["A1 B2", "C1 D2"]),
        ("Game,Date,Player,Winner | 1,@,A, | 1,@,B,x | 1,@,C,", ["B1 A2 C2"]),
        (
            "Results, all |  | Date\tWinner\tLoser | @\tZed, Al\tB | Date\tWinner\tLoser",
            ["Zed, Al1 B2"],
        ),
    ],
)
def test_each_shape_gives_its_places(lines, expected):
    assert places(lines) == expected


@pytest.mark.parametrize(
    "written",
    [
        *["2024-03-14", "2024/3/14", "2024-03-14 19:30:00", "2024-03-14T23:30:00Z", "20240314"],
        *["14.03.2024", "14.3.24", "3/14/2024 7:30 PM", "14-03-2024", "Thu 14/03/2024", "45365"],
        *["14 March 2024", "March 14th, 2024", "14-Mar-24", "Thursday, 14 March 2024"],
        *["14. März 2024", "14 mars 2024", "14 de marzo de 2024"],
        *["2024年3月14日", "2024. 3. 14.", "2024-03-14_19-30-05"],
    ],
)
def test_dates_come_as_people_write_them(written):
    [game] = history(f"Date;Winner;Loser | {written};A;B").games
    assert game.date == date(2024, 3, 14)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("14 March,A,15,B,3", "“14 March” is not a date with a day, a month and a year."),
        ("31.02.2024,A,15,B,3", "“31.02.2024” is not a date with a day, a month and a year."),
        ("2027-01-01,A,15,B,3", "“2027-01-01” is in the future."),
        ("2024-01-05,A,15, a ,3", "“A” is in this game twice."),
        ("2024-01-05,A,15,,3", "The name under “Player 2” is missing."),
        ("2024-01-05,A,15,B,", "“B” has no score."),
        ("2024-01-05,A,0,B,0", "All scores are 0, so the game was probably not played."),
        ("2024-01-05,A,lots,B,3", "“lots” is not a score."),
        ("2024-01-05,A,,B,", "The winner, places and scores are all missing."),
    ],
)
def test_a_bad_row_is_named_with_its_fault(row, reason):
    found = history(f"Title | Date,Player 1,Score 1,Player 2,Score 2 | {row}")
    assert (found.games, found.problems) == ([], [(3, reason, None)])


@pytest.mark.parametrize("last", ["1,2024-01-05,C,?x", "1,someday,C,3", "1,2024-01-05,,3"])
def test_one_bad_seat_takes_its_whole_game_out(last):
    found = history(f"Game,Date,Player,Score | 1,2024-01-05,A,15 | 1,2024-01-05,B,9 | {last}")
    assert (found.games, [problem.row for problem in found.problems]) == ([], [4])


def test_a_date_holds_only_for_the_rows_below_it():
    found = history("Date,Winner,Loser | ,A,B | @,B,A | ,A,C")
    assert (len(found.games), found.problems) == (2, [(2, "The date is missing.", None)])


def test_every_sheet_of_results_is_read_and_the_others_are_named():
    header = ["Date", "Winner", "Loser", "Pub"]
    data = xlsx(
        Members=[["Name", "Email"], ["A", "a@example.org"]],
        Old=[header, [date(2023, 2, 1), "A", "B"]],
        New=[header, [date(2024, 2, 1), "B", "A"], ["soon", "A", "B"]],
    )
    found = read_file(data)
    assert [game.date for game in found.games] == [date(2023, 2, 1), date(2024, 2, 1)]
    assert found.problems == [
        (3, "New: “soon” is not a date with a day, a month and a year.", None)
    ]
    assert found.notes == ["The sheet “Members” was not used.", "Column D, “Pub”, was not used."]
    assert len(read_file(data, sheet="Old").games) == 1


def test_figures_that_are_no_prestige_are_not_kept():
    rows = "2024-01-05,A,B,15-11 | 2024-01-05,A,B,1-0"
    games = history(f"Date,Winner,Loser,Score | {rows}").games
    assert [game.seats[0][1:] for game in games] == [(1, 15), (1, None)]


def test_a_column_can_be_given_its_use():
    lines = "Date,Winner,Victim,Event,Where | @,A,Zed,Spring,https://example.org/1"
    [game] = history(lines, columns={"C": "loser"}).games
    assert (game.places, game.season, game.link) == (
        {"A": 1, "Zed": 2},
        "Spring",
        "https://example.org/1",
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ann\nBo", "only one column"),
        (b"Date,Winner,Loser", "only headings"),
        (b"%PDF-1.4", "a PDF"),
        (b"Date,Winner,Loser\n" + b"2024-01-05,A,B\n" * 25_001, "more than 25,000 games"),
    ],
    ids=range(5),
)
def test_an_unreadable_file_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(data)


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
        found = read_file(text([["Date", *header], *rows]).encode())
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
    assert matcher.exactly("Fenwick, Ida") == [1]
    near = ["Zoe Muller", "Fenwick Ida", "Ida F.", "Ida", "Ida Fenwik", "Joss", "Ida Brown"]
    assert [matcher.perhaps(name) for name in near] == [[2], [1], [1], [1, 3], [1], [], []]
    assert Matcher([("Joss", 1)]).perhaps("Joss last week", slips=False) == []
    assert Matcher([("Player 1", 1)]).perhaps("Player 12") == []


def test_a_zone_is_read_as_people_write_it():
    written = ["europe/berlin", "New York", "Pacific Time", "CET", "UTC+2", "GMT-05:00", "IST"]
    assert [zone_in(each) for each in written] == [
        *["Europe/Berlin", "America/New_York", "America/Los_Angeles", "Europe/Berlin"],
        *["Etc/GMT-2", "Etc/GMT+5", ""],
    ]


@pytest.mark.parametrize("score", ["15-11", "11-15"])
def test_the_winner_has_the_higher_score_when_the_loser_comes_first(score):
    data = f"Score,Loser,Winner,Date\n{score},Ben,Ada,2024-01-20".encode()
    [game] = read_file(data).games
    assert [(seat.name, seat.prestige) for seat in game.seats] == [("Ada", 15), ("Ben", 11)]

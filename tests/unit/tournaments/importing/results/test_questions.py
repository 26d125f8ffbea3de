"""Each doubt is a question, and each answer settles it."""

from datetime import date

import pytest

from tests.support.results import history, places, read_file, written
from tests.support.spreadsheets import xlsx


def asked(lines, **choices):
    return [f"{each.code} {each.about}".strip() for each in history(lines, **choices).questions]


@pytest.mark.parametrize(
    ("lines", "column", "answers"),
    [
        ("Date,Ann,Bo,Turns | @,11,15,20", "D", {"unused": ["Bo1 Ann2"]}),
        ("Date,Ann,Bo,Di | @,11,15,20", "D", {"own_score": ["Di1 Bo2 Ann3"]}),
        ("Date,Player 1,Player 2,First | @,A,B,B", "D", {"winner": ["B1 A2"]}),
        ("Date,Winner,Loser,Patt | @,A,B,x | @,A,C,", "D", {"draw": ["A1 B1", "A1 C2"]}),
        ("Date,Winner,Loser,Notes | @,A,B,tie", "D", {"unused": ["A1 B2"], "draw": ["A1 B1"]}),
        ("Date,Winner,Loser,Schiri | @,A,B,C", "D", {"unused": ["A1 B2"], "loser": ["A1 B2 C2"]}),
        ("Date,Game,Winner,Loser | @,Catan,A,B", "B", {"title": [], "game": ["A1 B2"]}),
        ("Date,Players,Winner | @,A & B,C", "B", {"loser": ["C1 A2 B2"]}),
        ("Date,Game,Name,Points,Total | @,1,A,15,16 | @,1,B,9,17", "D", {"score": ["A1 B2"]}),
        ("Date,Ann,Bo,Zwyc | @,15,15,Bo", "D", {"winner": ["Bo1 Ann2"], "unused": ["Ann1 Bo1"]}),
        ("Date,Game,Name,VP,Karty | @,1,A,15,14 | @,1,B,15,12", "E", {"cards": ["B1 A2"]}),
        ("Date,Player 1,Player 2,Player 2 won | @,A,B,yes", "D", {"place": ["A1 B2"]}),
        ("Date,Player,Opponent,Result | @,A,B,2 | @,A,C,0", "D", {"place": ["B1 A2", "C1 A2"]}),
    ],
)
def test_a_column_that_could_change_a_result_is_asked_about(lines, column, answers):
    [question] = history(lines).questions
    assert (question.code, question.about) == ("column", column)
    for use, expected in answers.items():
        assert use in question.choices
        assert places(lines, columns={column: use}) == expected


@pytest.mark.parametrize(
    ("lines", "code", "answers"),
    [
        (
            "Date,Winner,Loser,Score | @,A,B,9-15",
            "conflicts",
            {"places": ["A1 B2"], "scores": ["B1 A2"], "leave_out": []},
        ),
        ("Game,Date,Name,Score,Place | 1,@,A,16,2 | 1,@,B,9,1", "conflicts", {"places": ["B1 A2"]}),
        ("Date,Ann,Bo,Winner | @,15,9,Bo", "conflicts", {"scores": ["Ann1 Bo2"]}),
        ("Date,Winner,Loser,Score,Draw | @,A,B,15-9,yes", "conflicts", {"places": ["A1 B1"]}),
        ("Date,Ann,Bo | @,9,151 | @,15,3", "scores", {"leave_out": ["Ann1 Bo2"]}),
        ("No.,Date,Ann,Bo | 1,@,15,9 | Best,,15,16", "totals", {"leave_out": ["Ann1 Bo2"]}),
        ("Date,Ann,Bo | @,15,9 | ,27,27", "totals", {"keep": ["Ann1 Bo2", "Ann1 Bo1"]}),
        ("Date,Winner,Loser,Status | @,A,B,Void", "remarks", {"leave_out": [], "keep": ["A1 B2"]}),
        ("Date,Ann,Bo,Notes | @,15,15,Bo won on cards", "remarks", {"keep": ["Ann1 Bo1"]}),
        ("Date,Winner,Loser,Incomplete | @,A,B,1 | @,B,A,1", "remarks", {"leave_out": []}),
        ("Date,Ann,Bo | @,2,1 | @,1,3", "scores", {"keep": ["Ann1 Bo2", "Bo1 Ann2"]}),
        ("Date,Ann,Bo | @,10,7", "scores", {"keep": ["Ann1 Bo2"], "leave_out": []}),
        ("Date,Ann,Bo,Cy | @,15,9,0", "zeros", {"absent": ["Ann1 Bo2"], "score": ["Ann1 Bo2 Cy3"]}),
        (
            "Date,Name,Score | @,A,15 | @,B,9 | @,C,16 | @,E,12",
            "seats",
            {"2": ["A1 B2", "C1 E2"], "4": ["C1 A2 E3 B4"]},
        ),
        (
            "Date,Player,Opponent,Result | @,A,B,W | @,B,A,L | @,A,C,W",
            "repeats",
            {"once": ["A1 B2", "A1 C2"], "twice": ["A1 B2", "A1 B2", "A1 C2"]},
        ),
        ("Date,P1,P2,Winner | @,A,B,A | @,B,A,A", "repeats", {"once": ["A1 B2"]}),
        (
            "Date,Game,Winner,Loser | @,Splendor,A,B | @,Splendor Duel,B,A",
            "titles",
            {"keep": ["A1 B2", "B1 A2"], "leave_out": ["A1 B2"]},
        ),
    ],
)
def test_rows_that_do_not_fit_are_asked_about(lines, code, answers):
    [question] = history(lines).questions
    assert (question.code, question.parameter) == (code, code)
    for answer, expected in answers.items():
        found = history(lines, answers={code: answer})
        assert (answer in question.choices, written(found)) == (True, expected)
        assert [each.code for each in found.questions] == ([] if expected else ["no_games"])


def test_foreign_headings_are_mapped_one_answer_at_a_time():
    lines = "Dátum,Győztes,Vesztes | @,A,B"
    assert asked(lines) == ["column B", "column C"]
    assert asked(lines, columns={"B": "winner"}) == ["column C"]
    assert places(lines, columns={"B": "winner", "C": "loser"}) == ["A1 B2"]


def test_a_sheet_that_cannot_be_guessed_can_be_mapped():
    lines = "Klub | mikor,ki,kit | @,Pál,Zita"
    assert asked(lines) == ["no_games"]
    assert places(lines, columns={"C": "winner", "B": "loser"}) == ["Zita1 Pál2"]
    lines = "Pál,Zita | Ede,Pál"
    chosen = {"header": 0, "columns": {"A": "winner", "B": "loser"}}
    assert places(lines, date=date(2024, 1, 5), **chosen) == ["Pál1 Zita2", "Ede1 Pál2"]


def test_a_sheet_without_dates_asks_for_one_and_keeps_its_order():
    lines = "Winner,Loser | B,A | A,C"
    assert (asked(lines), history(lines).games[0].date) == (["date"], None)
    found = history(lines, date=date(2024, 3, 1))
    assert (found.questions, written(found)) == ([], ["B1 A2", "A1 C2"])
    assert {game.date for game in found.games} == {date(2024, 3, 1)}


@pytest.mark.parametrize(
    ("dates", "months"),
    [
        ("2/4/2024 13/4/2024", [4, 4]),
        ("4/13/2024 2/4/2024", [4, 2]),
        ("2.4.2024", [4]),
        ("13/4/2024 2/1/2024 25/3/2024 1/2/2024", [4, 1, 3, 2]),
        ("2/4/2024", None),
        ("2/4/2024 13/4/2024 4/13/2024", None),
        ("11.3.24 3/13/2024", None),
        ("5/1/2023 2/2/2023 9/3/2023 4/15/2023", None),
        ("5/1/2023 2/2/2023 9/3/2023 4/15/2023 4/16/2023", None),
    ],
)
def test_day_and_month_are_told_by_the_other_dates_or_asked_for(dates, months):
    lines = " | ".join(["Date,Winner,Loser", *(f"{each},A,B" for each in dates.split())])
    assert asked(lines) == ([] if months else ["dates"])
    assert history(lines).games[0].date is None or months == [
        game.date.month for game in history(lines).games
    ]
    assert all(game.date for game in history(lines, answers={"dates": "day_first"}).games)


STANDINGS = [["Player", "Played", "Points", "Last game"], ["A", 3, 18, "2024-01-05"]]
STANDINGS += [["B", 3, 12, "2024-01-05"], ["C", 2, 6, "2024-01-05"]]


def test_standings_are_not_read_as_results():
    results = [["Date", "Winner", "Loser"], ["2024-01-05", "A", "B"]]
    found = read_file(xlsx(Standings=STANDINGS, Games=results))
    assert (written(found), found.questions) == (["A1 B2"], [])
    assert found.notes == ["The sheet “Standings” was not used."]
    [question] = read_file(xlsx(Sheet1=STANDINGS)).questions
    assert "looks like standings" in question.text


def test_other_board_games_are_named_in_a_note():
    found = history("Date,What,Winner,Loser | @,Splendor,A,B | @,Azul,B,A | @,,B,C")
    assert written(found) == ["A1 B2"]
    assert found.notes == ["Rows about other board games were skipped: 2, such as “Azul”."]


def test_names_that_a_guessed_encoding_makes_strangers_are_asked_about():
    data, roster = "Date,Winner,Loser\n2024-01-05,Jürgen Größ,Bo".encode("cp1252"), ["Ёж", "Bo"]
    assert [each.code for each in read_file(data, roster).questions] == ["spelling"]
    assert not read_file(data, roster, encoding="latin-1").questions
    assert not read_file(data, roster, answers={"spelling": "right"}).questions


def test_the_ranks_of_a_ladder_are_not_taken_for_places():
    lines = "Date,Challenger,Challenger rank,Defender,Defender rank,Outcome | @,A,2,B,1,Successful"
    assert asked(lines) == ["column C", "column E"]
    assert places(lines, columns={"C": "unused", "E": "unused"}) == ["A1 B2"]


@pytest.mark.parametrize("other", ["Timestamp", "Challenge date", "Datum"])
def test_of_two_dates_the_day_of_play_counts(other):
    [game] = history(f"{other},Winner,Loser,When did you play? | 2024-01-09,A,B,@").games
    assert game.date == date(2024, 1, 5)
    assert asked("Date,Winner,Loser,Datum | 2024-01-09,A,B,@") == ["column A"]


@pytest.mark.parametrize(
    ("main", "other", "winner"), [("Splendor", "Azul", "B"), ("All", "A", "A")]
)
def test_a_sheet_of_another_game_or_of_the_same_games_is_asked_about(main, other, winner):
    header = ["Date", "Winner", "Loser"]
    book = xlsx(
        **{main: [header, ["2024-01-05", "A", "C"]], other: [header, ["2024-01-05", winner, "C"]]}
    )
    assert [each.code for each in read_file(book).questions] == ["sheets"]
    assert written(read_file(book, answers={"sheets": "one"})) == ["A1 C2"]
    assert len(read_file(book, answers={"sheets": "all"}).games) == 2

"""Which sheet and columns are taken, and how the organizer overrules that."""

import re
from pathlib import Path

import pytest

import splendor_site.core.lists
import tournaments.importing
from splendor_site.core.lists import Choices, Unreadable, Use, read_text
from tests.support import spreadsheets
from tournaments.importing.rosters import read

GUESTS = Choices(guests=True)


def names(text, choices=GUESTS):
    return [person.name for person in read_text(text, choices).people]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Name,Your name", ",Ida Fenwick"),
        ("Name,First name,Last name", ",Ida,Fenwick"),
        ("Name,What should we call you?", ",Ida Fenwick"),
        ("What is your Discord name?,Your full name", "Gem Hound,Ida Fenwick"),
        ("Name (Discord),Name", "Gem Hound,Ida Fenwick"),
        ("BGA name,Who are you?", "gem,Ida Fenwick"),
        ("Display name,Real name", "gem_1,Ida Fenwick"),
        ("Team name,Character name,Name of player", "Red Team,Gem,Ida Fenwick"),
        ("Name,Vorname", "Fenwick,Ida"),
    ],
)
def test_the_real_name_is_taken(headings, cells):
    assert names(f"Email,{headings}\nida@example.org,{cells}") == ["Ida Fenwick"]


@pytest.mark.parametrize(
    ("heading", "answers", "households"),
    [
        ("Is anyone in your family playing?", ["No", "No", "My brother"], ["", "", ""]),
        ("Family?", ["No", "no.", "Yes - Tom"], ["", "", ""]),
        ("Familie", ["nein", "nein", "ja"], ["", "", ""]),
        ("Household", ["X", "X", "Z"], ["X", "X", "Z"]),
        ("Family", ["x", "x", ""], ["", "", ""]),
        ("Family size", ["2", "2", "4"], ["", "", ""]),
        ("Household", ["Voss", "None", "No"], ["Voss", "", ""]),
        ("Which household are you in?", ["Voss", "Voss", "-"], ["Voss", "Voss", ""]),
    ],
)
def test_only_a_label_makes_a_household(heading, answers, households):
    rows = [["Email", heading], *([f"p{n}@example.org", a] for n, a in enumerate(answers))]
    assert [player.household for player in read_text(spreadsheets.text(rows)).players] == households


@pytest.mark.parametrize(
    "text",
    [
        "Ida Fenwick\nJoss Tarrant\nIda Fenwick",
        "Name\nIda Fenwick\nJoss Tarrant\nIda Fenwick",
        "Ida Fenwick, Joss Tarrant, Ida Fenwick",
        "Spring league\n1. Ida Fenwick\n2. Joss Tarrant\n3. Ida Fenwick",
        "First name;Last name\nIda;Fenwick\nJoss;Tarrant\nIda;Fenwick",
        "Ida Fenwick,12\nJoss Tarrant,7\nIda Fenwick,3\nTotal,22",
    ],
)
def test_names_alone_do_for_playing_in_person(text):
    assert names(text) == ["Ida Fenwick", "Joss Tarrant", "Ida Fenwick"]
    with pytest.raises(Unreadable, match="in person"):
        read_text(text)


def test_a_workbook_of_names_alone():
    roster = read(spreadsheets.xlsx(Sheet1=[["Ida"], ["Kit"]]), GUESTS)
    assert [person.name for person in roster.people] == ["Ida", "Kit"]


def test_a_name_that_a_workbook_holds_as_a_formula_is_kept():
    roster = read(spreadsheets.xlsx(Sheet1=[["Name", "Email"], ["=GemQueen=", "q@example.org"]]))
    assert roster.players[0].name == "=GemQueen="


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('ada@example.org,"Lovelace, Ada",1', ["Lovelace, Ada"]),
        ('Name,Email\n"Ida,i@example.org\n"Obuya, Kit",k@example.org', ['"Ida', "Obuya, Kit"]),
        ("| Name | Email |\n|---|---|\n| Ida | i@example.org |", ["Ida"]),
        ("Ida <i@example.org> and Joss <j@example.org>", ["Ida", "Joss"]),
        ('> "Fenwick,\n> Ida" <i@example.org>, Kit <\n> k@example.org>', ["Fenwick, Ida", "Kit"]),
        ("=?utf-8?q?Zo=C3=AB?= <z@example.org>", ["Zoë"]),
        ("Gem Merchants\n\ni@example.org\nj@example.org", [None, None]),
    ],
)
def test_awkward_text(text, expected):
    assert names(text) == expected


def test_a_rank_or_a_name_that_cannot_be_kept_is_named():
    roster = read_text(f"Name,Email,Rank\nIda,i@example.org,1\n{'x' * 90},j@example.org,#REF!")
    assert roster.notes == [
        "Row 3: “#REF!” is not a rank, so that player comes after the ranked ones.",
        "Row 3: a name was cut to 80 characters.",
    ]


def test_a_chosen_column_takes_its_use_from_the_guessed_one():
    text = "Name,Email,Handle,Parent email\nIda,i@example.org,gem,p@example.org"
    roster = read_text(text, Choices(columns={"C": Use.NAME, "D": Use.EMAIL}))
    assert roster.players[0][:2] == ("gem", "p@example.org")
    assert [column.use for column in roster.columns] == ["unused", "unused", "name", "email"]
    assert roster.notes[-1] == "Row 2: the address “i@example.org” was not used."
    assert names(text, Choices(columns={"A": Use.UNUSED})) == [None]


def test_a_forms_anonymous_address_column_is_no_second_list():
    text = "ID,Email,Name,Name2,Email2\n1,anonymous,,Ida,i@example.org"
    roster = read_text(text)
    assert ([player[:2] for player in roster.players], roster.problems) == (
        [("Ida", "i@example.org")],
        [],
    )


def test_the_row_of_the_headings_can_be_chosen():
    text = "Name,Email\nNév,Cím\nIda,i@example.org"
    assert len(read_text(text).problems) == 1
    roster = read_text(text, Choices(header=2, columns={"A": "name"}))
    assert (roster.players[0].name, roster.problems) == ("Ida", [])


def test_other_names_are_read_from_their_columns():
    text = 'Name,Email,BGA,Nickname\nIda,i@example.org,gem_1,"Idy, I.F."\nKit,k@example.org,-,'
    assert [p.aliases for p in read_text(text).players] == [["gem_1", "Idy", "I.F."], []]


def test_a_column_that_may_hold_the_names_and_people_without_an_address_are_asked_about():
    text = "Email,Team name\ni@example.org,Red Gems"
    assert [question.about for question in read_text(text).questions] == ["B"]
    assert not any(read_text(text, Choices(columns={"B": u})).questions for u in ("name", "unused"))
    text = "Name,Email\nIda,i@example.org\nKit,"
    assert [each.code for each in read_text(text, Choices(guests=None)).questions] == ["guests"]


def test_another_sheet_can_be_chosen():
    book = spreadsheets.xlsx(
        Staff=[["Email"], ["s@example.org"]], Players=[["Email"], ["p@example.org"]]
    )
    assert (read(book).sheet, read(book).sheets) == ("Players", ["Staff", "Players"])
    assert read(book, Choices(sheet="Staff")).players[0].email == "s@example.org"


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (Choices(sheet="Gone"), "sheet “Gone” is missing"),
        (Choices(columns={"Z": Use.NAME}), "column “Z”"),
    ],
)
def test_a_choice_of_what_is_not_there_is_refused(choices, cause):
    for text in ("Name,Email\nIda,i@example.org", "Ida <i@example.org>"):
        with pytest.raises(Unreadable, match=cause):
            read_text(text, choices)


def test_no_pattern_is_possessive_or_atomic():
    """Python miscompiles those before 3.11.5, and Debian 12 has 3.11.2."""
    folders = [
        Path(package.__file__).parent
        for package in (splendor_site.core.lists, tournaments.importing)
    ]
    sources = {path: path.read_text("utf-8") for one in folders for path in one.rglob("*.py")}
    banned = re.compile(r"[\])\w.](?:[*+?]|\{[\d,]+\})\+|\(\?>")
    assert [name for name, source in sources.items() if banned.search(source)] == []

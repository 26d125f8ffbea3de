"""Invented rosters in the shapes that people save. The expectations are model-labelled."""

import json
from pathlib import Path

import pytest

from tournaments.importing.rosters import read

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())


def sample(name):
    return read((FILES / name).read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_as_expected(name):
    roster = sample(name)
    assert [[player.name, player.email] for player in roster.players] == EXPECTED[name]["players"]
    assert len(roster.problems) == EXPECTED[name]["problem_rows"]


def test_each_bad_address_is_named_with_its_row_and_fault():
    assert sample("09_bad_addresses.csv").problems == [
        (3, "“oda.example.org” is not an email address: it has no @.", None),
        (4, "“pat@@example.org” is not an email address: it has more than one @.", None),
        (5, "“rae@example” is not an email address: it has no ending such as .org.", None),
        (6, "“sol ibarrez@example.org” is not an email address: it has a space in it.", None),
        (7, "“Tam Wyeth” has no email address.", "Tam Wyeth"),
        (8, "“una@example,org” is not an email address: it has a comma in it.", None),
        (9, "“val..d@example.org” is not an email address: it has two dots in a row.", None),
        (10, "“Wes Arden” has no email address.", "Wes Arden"),
    ]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [player.row for player in sample("04_bom_title_blank_rows.csv").players] == [4, 7, 8]
    assert sample("02_google_forms.csv").problems == [
        (5, "“dev.raman@example.org” is a duplicate: it is already in row 2.", None)
    ]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_links_are_followed_in_what_libreoffice_saves(kind):
    roster = read((FILES.parent / "libreoffice" / f"links.{kind}").read_bytes())
    assert roster.players == sample("07_hyperlinks.xlsx").players


def test_an_xls_gives_its_visible_addresses_and_names_the_other_rows():
    roster = read((FILES.parent / "libreoffice" / "links.xls").read_bytes())
    assert [player.row for player in roster.players] == [2, 4, 6]
    assert [problem.row for problem in roster.problems] == [3, 5, 7]


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("01_clean.csv", []),
        ("22_side_by_side.csv", []),
        ("25_address_in_name.txt", []),
        (
            "21_name_question.csv",
            [
                "Column A, “Timestamp”, was not used.",
                "Column C, “Discord name”, was used only as nicknames, "
                "to match results to players.",
            ],
        ),
        (
            "07_hyperlinks.xlsx",
            [
                "The sheet “Notes” was not used. It has 1 address: “money@example.org”.",
                "Column C, “Member no.”, was not used.",
            ],
        ),
    ],
)
def test_what_is_not_used_is_named(name, notes):
    assert sample(name).notes == notes


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("02_google_forms.csv", "tom.voss@example.org"),
        ("06_google_contacts.csv", "x.marlowe@work.example.org"),
        ("06_google_contacts.csv", "yuri.old@example.org"),
    ],
)
def test_an_address_that_is_no_player_is_named(name, address):
    assert sum(f"the address “{address}” was not used" in note for note in sample(name).notes) == 1

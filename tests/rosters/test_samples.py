"""Invented rosters in the shapes that people save. The expectations are model-labelled."""

import json
from pathlib import Path

import pytest

from tournaments.rosters import read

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
        (3, "“oda.example.org” is not a mail address: it has no @.", None),
        (4, "“pat@@example.org” is not a mail address: it has more than one @.", None),
        (5, "“rae@example” is not a mail address: it lacks an ending such as .org.", None),
        (6, "“sol ibarrez@example.org” is not a mail address: it has a space in it.", None),
        (7, "“Tam Wyeth” has no mail address.", "Tam Wyeth"),
        (8, "“una@example,org” is not a mail address: it has a comma in it.", None),
        (9, "“val..d@example.org” is not a mail address: it has two dots in a row.", None),
        (10, "“Wes Arden” has no mail address.", "Wes Arden"),
    ]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [player.row for player in sample("04_bom_title_blank_rows.csv").players] == [4, 7, 8]
    assert sample("02_google_forms.csv").problems == [
        (5, "“dev.raman@example.org” is a duplicate: it is already in row 2.", None)
    ]

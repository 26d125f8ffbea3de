"""One list, saved in the ways that people save it."""

import io
import zipfile

import openpyxl
import pytest

from tournaments.rosters import Unreadable, read

ROWS = [["Name", "Email"], ["Zoë Müller", "zoe@example.org"], ["Ben", "ben@example.org"]]


def found(data):
    roster = read(data)
    assert roster.problems == []
    return [[player.name, player.email] for player in roster.players]


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("above", [[], [["Winter league"], []]])
def test_any_separator_encoding_and_title(encoding, separator, above):
    text = "\r\n".join(separator.join(row) for row in [*above, *ROWS, ["", ""]])
    assert found(text.encode(encoding)) == ROWS[1:]


def test_a_workbook_with_a_title_and_capitals():
    rows = [["Winter league"], [], ["NAME", "E-MAIL"], *([n, e.upper()] for n, e in ROWS[1:])]
    assert found(workbook(rows).getvalue()) == ROWS[1:]


def test_a_workbook_that_unzips_to_over_50_mb_is_refused():
    saved = workbook(ROWS)
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (51 * 2**20))
    with pytest.raises(Unreadable, match="50 MB"):
        read(saved.getvalue())

"""Any roster, saved in any of the ways that people save it, gives the same people."""

import csv
import random
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest

from splendor_site.core.lists import Choices, Unreadable, read_text
from tests.support import spreadsheets
from tournaments.importing.rosters import read

FIRST = ["Zoë", "José", "Ada", "Hans-Peter", "Søren", "Mel", "Anaïs", "Kit", "Seán"]
LAST = ["Müller", "Núñez", "O'Marra", "van der Berg", "Quill", "Šimek", "D’Arlo", "Park"]
ABROAD = ["林 小雨", "Иван Петров", "Łukasz Żółć", "Sesi 🎲", "محمد علي"]
HEADERS = [
    ["Name", "Email", "Rank", "Household"],
    ["PLAYER ", "E-MAIL ADDRESS ", "SEED ", "FAMILY "],
    ["What is your name?", "Your email", "Position", "Household (if any)"],
    ["Nom", "Courriel", "Classement", "Foyer"],
]
EXTRAS = {
    "Discord name": "gem_77",
    "Is a family member playing too?": "No",
    "Remarks": 'Away in May,\nask "tom@example.org"; thanks',
    "Timestamp": "3/1/2026 9:01:00",
    "Full name": "",
    "": "",
}
ABOVE = [[], [["Winter league"], []], [["# Exported: 2026-01-05"], ["# By: org@example.org"]]]


def people(chance, *, western=False):
    def name():
        first, last = chance.choice(FIRST), chance.choice(LAST)
        usual = [f"{first} {last}"] * 4 + [f"{last}, {first}"]
        return chance.choice(usual if western else [*usual, chance.choice(ABROAD)])

    ranks = chance.sample(range(1, 30), chance.randint(1, 12))
    homes = ["", "", "Müller", "Flat 2"]
    return [(name(), f"p{n}+gem@example.org", n, chance.choice(homes)) for n in ranks]


def table(chance, listed, *, western=False):
    def typed(name, email, rank, home):
        name = name if western else unicodedata.normalize(chance.choice(["NFC", "NFD"]), name)
        return [
            chance.choice([name, f" {name} ", name.replace(" ", "\u00a0")]),
            chance.choice([email, email.upper(), f"mailto:{email}", f"\u00a0{email} "]),
            chance.choice([rank, f"{rank}.0", f"{rank:.2E}", f"#{rank}"]),
            home,
        ]

    extras = chance.sample(list(EXTRAS), chance.randint(0, 3))
    rows = [[*chance.choice(HEADERS), *extras]]
    rows += [[*typed(*person), *map(EXTRAS.get, extras)] for person in listed]
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    rows = [[""] * (len(order) % 2) + [row[at] for at in order] for row in rows]
    rows.insert(chance.randint(1, len(rows)), chance.choice([[], [""] * len(order), ["  "]]))
    return [*chance.choice(ABOVE), *rows]


def found(roster):
    assert roster.problems == []
    return [(p.name, p.email, p.rank, p.household) for p in roster.players]


def test_a_table_saved_as_text():
    for seed in range(200):
        chance = random.Random(seed)
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
        listed = people(chance, western=encoding == "cp1252")
        separator = chance.choice(",;\t|")
        text = spreadsheets.text(
            table(chance, listed, western=encoding == "cp1252"),
            delimiter=separator,
            lineterminator=chance.choice(["\r\n", "\r\n", "\n"]),
            quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )
        text = chance.choice(
            [text, text.rstrip(), text.replace("\r\n", "\r"), f"sep={separator}\n{text}"]
        )
        data = text.encode(encoding)
        data = chance.choice(
            [data, data, spreadsheets.zipped({"a.csv": data, "__MACOSX/._a.csv": "x"})]
        )
        # A few names of several languages are too little to tell code pages apart.
        choices = Choices(encoding="cp1252" if encoding == "cp1252" else "")
        assert found(read(data, choices)) == found(read_text(f"{text}\n```")) == listed, seed


@pytest.mark.parametrize("seed", range(20))
def test_a_table_saved_as_a_workbook(seed):
    chance = random.Random(seed)
    rows, notes = table(chance, listed := people(chance)), [["Ask money@example.org"]]
    ways = [
        lambda: spreadsheets.xlsx(Notes=notes, Sheet2=rows),
        lambda: spreadsheets.xlsx(Old=[["Email"], ["old@example.org"]], New=rows, hidden=["Old"]),
        lambda: spreadsheets.zipped(
            {"logo.png": b"\x89PNG", "club.xlsx": spreadsheets.xlsx(Sheet1=rows)}
        ),
        lambda: spreadsheets.ods(
            [*map(spreadsheets.ods_row, rows), spreadsheets.ods_row([""], down=1_048_000)]
        ),
    ]
    assert found(read(ways[seed % len(ways)]())) == listed


@pytest.mark.parametrize(
    ("each", "between"),
    [
        ('"{name}" <{email}>', ", "),
        ("{name} <{email}>", "; "),
        ("{name} <{email}>", "\n"),
        ("{name} <{email}<mailto:{email}>>", "; "),
        ("{name} ({email}) <{email}>", "; "),
        ('"{name} ({email})" <{email}>', ",\n> "),
        ("{name}\n> <{email}>", "; "),
        ("{name}\n{email}", "\n\n"),
        ("{email}\n{name}", "\n"),
        ("{name}\t{email}", "\n"),
        ("Name: {name}\nEmail: {email}", "\n\n"),
    ],
)
def test_a_list_that_is_pasted(each, between):
    for seed in range(40):
        listed = [(name, email) for name, email, *_ in people(random.Random(seed))]
        text = between.join(each.format(name=name, email=email) for name, email in listed)
        assert [person[:2] for person in found(read_text(text))] == listed, text


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Łukasz Żółć"), ("cp1251", "Иван Петров"), ("cp932", "山田 太郎")],
)
def test_a_code_page_is_detected_and_named_or_can_be_chosen(encoding, name):
    data = f"Name,Email\r\n{name},a@example.org\r\n".encode(encoding)
    assert (read(data).players[0].name, "encoding" in read(data).notes[0]) == (name, True)
    roster = read(data, Choices(encoding=encoding))
    assert (roster.players[0].name, roster.notes) == (name, [])
    with pytest.raises(Unreadable, match="not text in the encoding utf-8"):
        read(data, Choices(encoding="utf-8"))


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    chance, read_anyway = random.Random(1), 0
    for path in sorted((Path(__file__).parent / "files").glob("[0-9]*")):
        for _ in range(30 if path.suffix in {".csv", ".txt", ".zip"} else 4):
            data = bytearray(path.read_bytes())
            for _ in range(chance.randint(1, 6)):
                at = chance.randrange(len(data))
                data[at : at + 1] = chance.choice(
                    [b"", *map(str.encode, '"<>(),;\n@\0\t'), b"\xff"]
                )
            with suppress(Unreadable):
                read_anyway += bool(read(bytes(data)).players)
    assert read_anyway > 300

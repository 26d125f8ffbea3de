from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.replies.parsing import read
from games.rules import UnreadableMove, read_move, write_move
from splendor_site.mail.parsing import MAX_BYTES, Unacceptable, fingerprint, parse
from tests.unit.games.replies.mail import (
    ATTRIBUTION,
    FIELDS,
    FIXTURES,
    fixture,
    played,
    raw,
    reading,
)

FUZZ = settings(derandomize=True, database=None, deadline=None, max_examples=300)
SAMPLES = [fixture(path.name) for path in sorted(FIXTURES.glob("*.eml"))]
WORDS = [
    *(
        "take",
        "buy",
        "reserve",
        "pass",
        "pay",
        "return",
        "noble",
        "deck",
        "red",
        "gold",
        "204",
        "2",
    ),
    *("N4", "and", "plan", "else", "say:", "away until", "stop", ">", "--", "“", "”", ".", "<br>"),
    *(
        "\n",
        "\n",
        "\n",
        "\n\n",
        "http://x",
        "<blockquote>",
        "&#0;",
        "&#xd800;",
        ATTRIBUTION,
        FIELDS,
    ),
]
PROSE = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=30).map(" ".join)
HTML = "text/html"
MIXED = "multipart/mixed; boundary=b"
# Each would take minutes in a parser that is quadratic, or that visits every part.
AWKWARD = {
    "empty lines": lambda n: raw("\n" * n),
    "one line": lambda n: raw("a" * n),
    "accents": lambda n: raw("\u0301\u0316" * (n // 4)),
    "rules": lambda n: raw(("-" * 999 + "\n") * (n // 1000)),
    "moves": lambda n: raw("take red\n" * (n // 9)),
    "near misses": lambda n: raw("take ab cd\n" * (n // 11)),
    "fields in the text": lambda n: raw("From: a@b\n" * (n // 10)),
    "near boundaries": lambda n: raw("--bb\n" * (n // 5), kind=MIXED),
    "open tags": lambda n: raw("<a " * (n // 3), kind=HTML),
    "open comments": lambda n: raw("<!--" * (n // 4), kind=HTML),
    "open quotes": lambda n: raw('<a b="' * (n // 6), kind=HTML),
    "stray end tags": lambda n: raw("<b>" * 900 + "</i>" * (n // 4), kind=HTML),
    "a long entity": lambda n: raw("&#" + "1" * n, kind=HTML),
    "fields": lambda n: raw(headers="To: a@b\n" * (n // 8)),
    "comments": lambda n: raw(headers="From: " + "(" * n),
    "groups": lambda n: raw(headers="To: " + "a:" * (n // 2)),
    "encoded words": lambda n: raw(headers="Subject: " + "=?a?q?" * (n // 6)),
    "parameters": lambda n: raw(kind="text/plain" + ';a="' * (n // 4)),
    "padding": lambda n: raw("aa=" * (n // 3), "Content-Transfer-Encoding: base64"),
    "a bounce": lambda n: raw("undeliverable " + "a." * (n // 2), "From: mailer-daemon@x"),
    "a bounce of rules": lambda n: raw(("-" * 99 + "\n") * (n // 100), "From: mailer-daemon@x"),
    "a bounce of blanks": lambda n: raw("a" + " " * n, "From: mailer-daemon@x"),
    "a bounce of ids": lambda n: raw(
        "Message-ID:" + "\n =?a?q?" * (n // 8), "From: mailer-daemon@x"
    ),
}


def nested(depth, kind):
    mail = raw("pass")
    for level in range(depth):
        if kind == "message":
            mail = raw(mail, kind="message/rfc822")
        else:
            body = b"--b%d\n%b\n--b%d--" % (level, mail, level)
            mail = raw(body, kind=f"multipart/mixed; boundary=b{level}")
    return mail


def test_mail_over_ten_megabytes_is_refused():
    parse(raw("pass").ljust(MAX_BYTES))
    with pytest.raises(Unacceptable, match="10 MB"):
        parse(raw("pass").ljust(MAX_BYTES + 1))


@pytest.mark.parametrize("kind", ["multipart", "message"])
@pytest.mark.parametrize("depth", [21, 2000])
def test_mail_nested_over_twenty_deep_is_refused(kind, depth):
    with pytest.raises(Unacceptable, match="20 deep"):
        parse(nested(depth, kind))


def test_html_nested_over_a_thousand_deep_is_refused():
    with pytest.raises(Unacceptable, match="1000 deep"):
        parse(raw("<b></i>" * 100_000, kind=HTML))


def test_mail_nested_twenty_deep_is_read():
    assert played(read(parse(nested(20, "multipart")))) == "pass"


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_mail_is_got_through(name):
    assert played(read(parse(AWKWARD[name](1_000_000)))) is None


def test_mail_of_over_500_parts_is_refused():
    assert read(parse(raw("--b\n\npass\n" + "--b\n\n" * 498, kind=MIXED))).moves == ("pass",)
    with pytest.raises(Unacceptable, match="500 parts"):
        parse(raw("--b\n\n" * 200_000, kind=MIXED))


def test_a_move_is_unsure_when_new_text_was_left_unread():
    assert reading("pass\n" + "chat\n" * 50_000).unsure
    assert played(reading("pass\n" + "> quote\n" * 50_000)) == "pass"


@FUZZ
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 900), st.binary()), max_size=6))
def test_damaged_mail_gives_only_storable_text(mail, changes):
    for at, junk in changes:
        mail = mail[:at] + junk + mail[at + len(junk) // 2 :]
    letter = parse(mail)
    found = read(letter)
    texts = [letter.sender, letter.subject, *letter.recipients, found.say, found.attempt]
    assert b"\0" not in "".join([*texts, letter.plain.text, letter.html.text]).encode()


@FUZZ
@given(PROSE, PROSE, PROSE)
def test_any_text_gives_only_canonical_moves(text, html, sent):
    ours = [fingerprint(sent, sent, html)]
    for letter in (parse(raw(text)), parse(raw(html, kind=HTML))):
        assert all(write_move(read_move(move)) == move for move in read(letter, ours).moves)


@FUZZ
@given(PROSE | st.text())
def test_the_notation_reads_or_refuses_any_text(text):
    with suppress(UnreadableMove):
        write_move(read_move(text))

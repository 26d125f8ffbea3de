"""An opponent writes commands as a name and as talk, and the player's client quotes them bare."""

import base64
import html
import random
import textwrap
import zlib

import pytest

from games.replies.parsing import Reading
from splendor_site.mail.parsing import fingerprint
from splendor_site.mail.parsing.html_text import as_text
from tests.unit.games.replies.mail import ATTRIBUTION, FIELDS, played, reading

MOVE = "take red red"
LINK = "https://example.com/help/stop/pass/Zk3buy204Qx/accept/"
SUBJECT = "Your turn against resign and buy 204: turn 7 of game 12"
TALK = [
    MOVE,
    "pass",
    "say: I give up",
    "plan buy 117 else pass",
    "away until 3 May",
    "” stop “ back ” confirm “",
    "http://a.example/x reserve deck 2 http://b.example/y",
    "日本語です decline 日本語です",
    "Ben wrote: -- > unsubscribe From: me To: you -----Original Message----- board",
    "..... take white blue green Sent from my iPhone",
]
TEXT = "\n".join(
    [
        f"It is your turn. Make your move here:\n{LINK}\n",
        "SINCE YOUR LAST MOVE\n- resign took 2 red.\n- buy 204 had to pass.\n\nTABLE TALK",
        *(f"- resign: “{remark}”" for remark in TALK),
        "\nBANK\n4 white, 4 blue and 5 gold.\n\nresign: 3 prestige\nTokens (2/10): 2 red\n",
        "buy 204: 0 prestige\nTokens (0/10): nothing\n",
        'Reply with a move such as "take white blue red return gold", or with board, help or stop.',
        "The link is yours alone: whoever has it can move for you.",
    ]
)
HTML = "".join(
    [
        f'<html><head><style>p {{}}</style></head><body><p><a href="{LINK}">Make your move</a></p>',
        "<h2>Table talk</h2><ul>",
        *(f"<li><bdi>resign</bdi>: “\u2068{html.escape(remark)}\u2069”</li>" for remark in TALK),
        "</ul><h2><bdi>buy 204</bdi>: 0 prestige</h2><table><tr><th>Tokens</th><td>2&nbsp;R</td>",
        "</tr></table><p>Ask for the <b>board</b> or for <b>help</b> now.</p></body></html>",
    ]
)
OURS = [fingerprint("Earlier", "An earlier mail.", ""), fingerprint(SUBJECT, TEXT, HTML)]


def by_words(text, width):
    return [piece for line in text.split("\n") for piece in textwrap.wrap(line, width) or [""]]


def keeping_long_words(text, width):
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def by_columns(text, width):
    return [line[at : at + width] for line in text.split("\n") for at in range(0, len(line), width)]


def read_lines(*lines):
    return reading("\n".join(lines), subject=f"Re: {SUBJECT}", ours=OURS)


@pytest.fixture
def widths(sample):
    return sample(range(1, 101), every=19)


@pytest.mark.parametrize("wrap", [by_words, keeping_long_words, by_columns])
@pytest.mark.parametrize("source", [TEXT, as_text(HTML)], ids=["text", "html"])
@pytest.mark.parametrize("heading", ["", ATTRIBUTION, FIELDS], ids=["bare", "wrote", "fields"])
def test_only_the_players_own_move_is_read_at_every_width(widths, wrap, source, heading):
    for width in widths:
        quote = [heading, *wrap(source, width)]
        assert read_lines(*quote) == Reading(), width
        assert read_lines(MOVE, *quote) == Reading(moves=(MOVE,)), width
        assert read_lines(*quote, "", MOVE) == Reading(moves=(MOVE,)), width


@pytest.mark.parametrize("wrap", [by_words, keeping_long_words, by_columns])
def test_a_part_of_our_mail_is_known_too(widths, wrap):
    chance, lines = random.Random(1), TEXT.split("\n")
    for width in widths:
        start = chance.randrange(len(lines) - 2)
        quote = wrap("\n".join(lines[start : start + chance.randint(3, 6)]), width)
        assert read_lines(*quote) == Reading(), width
        assert played(read_lines("buy 101", "", *quote)) == "buy 101", width
        assert played(read_lines(ATTRIBUTION, *quote, "", "buy 101")) == "buy 101", width


def test_a_quote_that_starts_and_stops_anywhere_plays_nothing(widths):
    chance = random.Random(2)
    for width in widths:
        lines = by_words(TEXT, width)
        for _ in range(5):
            start = chance.randrange(len(lines))
            found = read_lines(*lines[start : start + max(4, 40 // width)])
            assert (found.moves, found.commands) == ((), frozenset()), (width, start)


def test_a_quote_is_known_after_its_charset_lost_the_curly_quotes(widths):
    for width in widths:
        lines = by_words(TEXT.encode("ascii", "replace").decode(), width)
        assert read_lines(MOVE, "", *lines) == Reading(moves=(MOVE,)), width


def test_lines_that_lost_their_prefix_in_wrapping_are_still_quoted(widths):
    prefixed = "\n".join(f"> {line}" for line in TEXT.split("\n"))
    for width in widths:
        assert read_lines(ATTRIBUTION, *by_words(prefixed, width)) == Reading(), width


def test_the_whole_reply_may_be_wrapped_with_its_attribution(sample):
    for width in sample(range(len(MOVE), 101), every=13):
        assert played(read_lines(*by_words(f"{MOVE}\n\n{ATTRIBUTION}\n{TEXT}", width))) == MOVE
        assert played(read_lines(*by_words(f"{FIELDS}\n\n{TEXT}\n\n{MOVE}", width))) == MOVE


def test_a_move_between_two_parts_of_a_bare_quote_is_found():
    above, below = TEXT.split("\nBANK")
    assert played(read_lines(FIELDS, "", above, MOVE, "", "BANK" + below)) == MOVE


def test_a_wrapped_move_is_not_cut_short_where_it_resembles_our_mail():
    whole = "take blue green red return gold"
    assert played(read_lines("take green blue red", "return gold")) == whole
    same = read_lines("take white blue red", "return gold")
    assert same == Reading(moves=("take white blue red return gold",), unsure=True)


def test_a_greeting_may_come_between_a_bare_quote_and_the_move():
    assert played(read_lines(FIELDS, "", TEXT, "", "Hello all,", MOVE, "Alex")) == MOVE


def test_the_players_own_older_reply_is_not_played_again():
    older = ["From: Alex <alex@example.org>", "Sent: Monday", "", "buy 101", "", FIELDS, "", TEXT]
    assert read_lines("Did this arrive?", "", *older, "", "buy 102") == Reading()


def test_talk_is_not_read_even_without_a_fingerprint():
    assert reading("- Ben: “you could\nbuy 204\nI think”") == Reading()


def test_our_own_subject_is_never_a_command():
    ours = [fingerprint("Re: buy 204", "You bought card 204.", "")]
    assert reading("Thanks", subject="Re: buy 204", ours=ours) == Reading()
    assert played(reading("", subject="buy 204", ours=ours)) == "buy 204"


def test_a_fingerprint_is_small_and_holds_no_link():
    kept = fingerprint(SUBJECT, TEXT, HTML)
    assert len(kept) < len(TEXT)
    assert b"example.com" not in zlib.decompress(base64.b64decode(kept))
    assert b"zk3" not in zlib.decompress(base64.b64decode(kept))


def test_a_damaged_fingerprint_is_passed_over():
    assert played(reading(MOVE, ours=["", "é", "AAAA"])) == MOVE

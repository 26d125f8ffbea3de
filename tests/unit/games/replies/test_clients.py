import base64

import pytest

from games.replies.parsing import Reading, read
from splendor_site.mail.parsing import parse
from tests.unit.games.replies.mail import (
    ATTRIBUTION,
    DECOY,
    FIELDS,
    PREFIXED,
    message,
    played,
    raw,
    reading,
)

MOVE = "take red red"
SENDER = "Splendor Post <games@example.com>"
ATTRIBUTIONS = [
    ATTRIBUTION,
    "On Tue, Mar 3, 2026 at 9:15 AM Splendor Post <\ngames@example.com>\nwrote:",
    f"Am 03.03.2026 um 09:15 schrieb\n{SENDER}:",
    f"Le mar. 3 mars 2026 à 09:15, {SENDER} a\nécrit :",
    f"El mar, 3 mar 2026 a las 9:15, {SENDER} escribió:",
    "Op 3 mrt 2026 om 09:15 heeft Splendor Post het volgende geschreven:",
    f"вт, 3 мар. 2026 г. в 09:15, {SENDER}:",
    f"{SENDER} 于2026年3月3日周二 09:15写道：",
    f"---- On Tue, 03 Mar 2026 09:15:00 +0000 {SENDER} wrote ----",
    f"Quoting {SENDER}:",
    "Splendor Post wrote:",
]
HEADINGS = [
    FIELDS,
    f"-----Original Message-----\n{FIELDS}",
    f"*From:* {SENDER}\n*Sent:* Tuesday",
    f"De : {SENDER}\nEnvoyé : mardi 3 mars 2026 09:15\nObjet : Your turn",
    f"差出人: {SENDER}\n送信日時: 2026年3月3日 9:15\n件名: Your turn",
    f"发件人：{SENDER}\n发送时间：2026年3月3日 9:15\n主题：Your turn",
    f"Saatja: {SENDER}\nSaadetud: 3. märts 2026 09:15\nTeema: Your turn",
    f"{SENDER}\n03/03/2026 09:15\n\nTo\nalex@example.org\ncc\n\nSubject\nYour turn",
    "---------- Forwarded message ---------",
    "Begin forwarded message:",
]


@pytest.mark.parametrize("heading", ATTRIBUTIONS + HEADINGS)
def test_a_quote_without_a_prefix_is_known_by_its_heading(heading):
    assert reading(f"{MOVE}\n{heading}\n\n{DECOY}") == Reading(moves=(MOVE,))
    assert reading(f"{heading}\n\n{DECOY}") == Reading()


@pytest.mark.parametrize(
    "heading", [*ATTRIBUTIONS, FIELDS, f"-- Original Message --\n{ATTRIBUTION}"]
)
def test_a_move_below_or_between_prefixed_quotes_is_found(heading):
    assert played(reading(f"{heading}\n\n{PREFIXED}\n{MOVE}")) == MOVE
    assert played(reading(f"{heading}\n{PREFIXED}\n\n{MOVE}\n\n{PREFIXED}")) == MOVE


@pytest.mark.parametrize(
    "added",
    [
        "Sent from my iPhone",
        " Sent from my iPhone",
        ".Get Outlook for Android",
        "Von meinem iPhone gesendet",
        f"-------- Original message --------From: {SENDER} Date: today",
        ATTRIBUTION,
        f" {ATTRIBUTION}",
    ],
)
def test_what_a_phone_glues_on_is_cut_off(added):
    assert played(reading(MOVE + added)) == MOVE


@pytest.mark.parametrize(
    "quote",
    [
        "<blockquote><blockquote>x</blockquote><p>take black black</p></blockquote>",
        '<div class="yahoo_quoted"><div>x</div><div>take black black</div></div>',
        '<hr><div id="divRplyFwdMsg">x</div><p>take black black</p>',
        '<div style="display: none">take black black</div>',
        "<p><s>take black black</s></p>",
        "<!-- <p>take black black</p> --><style>\ntake black black\n</style>",
        "<div>&gt; take black black</div>",
    ],
)
def test_html_that_is_quoted_or_unseen_is_not_read(quote):
    assert reading(None, f"<div>take <b>r</b>ed&nbsp;red</div>{quote}") == Reading(moves=(MOVE,))


@pytest.mark.parametrize(
    "html",
    [
        f"<blockquote>take black black</blockquote>{MOVE}",
        f"<pre>Hello\n{MOVE}\nAlex</pre>",
        f'<DIV title="a > b">Hello<BR/>{MOVE}<br>Alex',
        f"<table><tr><td>{MOVE}</td><td>Alex</td></tr></table>",
    ],
)
def test_a_move_is_found_in_html_alone(html):
    assert played(reading(None, html)) == MOVE


@pytest.mark.parametrize(
    "plain",
    [
        "",
        "This message needs HTML.",
        f"{MOVE}Alex",
        "take red\n\nred",
        "take red",
        f"{MOVE}\n{DECOY}",
    ],
)
def test_the_html_is_believed_when_the_plain_part_is_spoilt(plain):
    html = f"<div>{MOVE}</div><div>Alex</div><blockquote>{DECOY}</blockquote>"
    assert played(reading(plain, html)) == MOVE


def test_a_move_between_the_attribution_and_the_quote_is_found():
    assert played(reading(f"{ATTRIBUTION}\n{MOVE}\n{PREFIXED}")) == MOVE


def test_a_quote_that_only_the_html_marks_is_not_read():
    assert reading(DECOY, f"<blockquote>{DECOY}</blockquote>") == Reading()


def test_the_plain_part_is_believed_when_the_html_is_a_stub():
    assert played(reading(MOVE, "<html></html>")) == MOVE


def test_parts_that_disagree_are_not_played():
    assert reading(MOVE, "<p>buy 204</p>").unsure
    assert reading("I hate to\npass", "<p>I hate to pass</p>").unsure


@pytest.mark.parametrize(
    "charset", ["utf-16", "utf-16-be", "koi8-r", "shift_jis", "gb2312", "utf-7"]
)
def test_a_body_is_decoded_from_its_charset(charset):
    body = base64.b64encode(f"{MOVE}\r\nsay: да".encode(charset)).rstrip(b"=")
    letter = parse(raw(body, "Content-Transfer-Encoding: BASE64", f"text/plain; charset={charset}"))
    assert read(letter) == Reading(moves=(MOVE,), say="да")


@pytest.mark.parametrize(
    ("label", "codec", "talk"),
    [
        ("ISO-8859-8-I", "iso8859-8", "שלום"),
        ("windows-874", "cp874", "สวัสดี"),
        ("x-windows-874", "cp874", "สวัสดี"),
        ("ks_c_5601-1987", "cp949", "똠방각하"),
        ("gb2312", "gbk", "謝謝"),
        ("x-sjis", "cp932", "髙橋さん"),
        ("iso-2022-kr", "iso2022_kr", "안녕"),
        ("iso-8859-1", "cp1252", "5 € für dich"),
        ("iso-8859-1", "utf-8", "café"),
        ("macintosh", "mac-roman", "café"),
        ("cp850", "cp850", "café"),
    ],
)
def test_a_label_means_what_clients_mean_by_it(label, codec, talk):
    letter = parse(raw(f"say: {talk}".encode(codec), kind=f"text/plain; charset={label}"))
    assert read(letter).say == talk


@pytest.mark.parametrize("charset", ["utf-8", "windows-1255"])
def test_a_bad_byte_spoils_only_itself(charset):
    body = "say: שלום ".encode(charset) + b"\xff ok"
    letter = parse(raw(body, kind=f"text/plain; charset={charset}"))
    assert read(letter).say == "שלום \ufffd ok"


@pytest.mark.parametrize("label", ["us-ascii", "utf-8", "x-unknown", "hex", "punycode", "", "a\0b"])
@pytest.mark.parametrize("actual", ["utf-8", "cp1252"])
def test_a_wrong_or_unknown_charset_is_guessed(label, actual):
    body = "take\xa0red red\nsay: café".encode(actual)
    letter = parse(raw(body, kind=f"text/plain; charset={label}"))
    assert read(letter) == Reading(moves=(MOVE,), say="café")


@pytest.mark.parametrize(
    ("body", "parameters"),
    [
        ("take red \nred", ""),
        ("take r \ned red", "; DelSp=Yes"),
        (f"> or \n{MOVE}", ""),
        (f"{MOVE} \n\nAlex", ""),
    ],
)
def test_flowed_lines_are_joined(body, parameters):
    assert played(read(parse(raw(body, kind=f"text/plain; format=flowed{parameters}")))) == MOVE


@pytest.mark.parametrize("disposition", ["inline", "attachment"])
def test_an_enclosed_message_does_not_count(disposition):
    mail = message("See below")
    mail.add_attachment(message(MOVE), disposition=disposition)
    mail.add_attachment("pass", filename="notes.txt", disposition=disposition)
    assert read(parse(bytes(mail))) == Reading()


def test_text_on_both_sides_of_a_picture_is_read():
    mail = message("say: Look!")
    mail.add_attachment(b"GIF", "image", "gif", disposition="inline")
    mail.add_attachment(MOVE, disposition="inline")
    reading = read(parse(bytes(mail)))
    assert (reading.say, played(reading)) == ("Look!", MOVE)

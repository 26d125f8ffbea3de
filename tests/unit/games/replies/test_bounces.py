"""The messages are invented, and their expectations are model-labelled."""

import json
from email import message_from_bytes, policy

import pytest

from splendor_site.mail.parsing import Bounce, Cause, parse
from tests.unit.games.replies.mail import FIXTURES, fixture, raw

EXPECTED = json.loads((FIXTURES / "bounces" / "expected.json").read_text())
DAEMON = "From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>\nIn-Reply-To: <turn@x.org>"
BLOCKED = "** Message blocked **\n\nYour message to alex@example.org has been blocked."
LONG_ID = f"<{'k3y_' * 25}=@games.example.com>"


def report(fields, prose="", returned="Message-ID: <turn@x.org>"):
    body = (
        f"--b\n\n{prose}\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; x.org\n\nFinal-Recipient: rfc822; alex@example.org\n{fields}\n\n"
        f"--b\nContent-Type: message/rfc822\n\n{returned}\n\nBen: my mailbox is full\n--b--"
    )
    return parse(raw(body, kind="multipart/report; boundary=b")).bounce


def notice(text, headers=DAEMON):
    return parse(raw(text, headers)).bounce


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(name):
    letter, expected = parse(fixture(f"bounces/{name}")), EXPECTED[name]
    assert letter.machine
    if expected["kind"] == "auto-reply":
        assert letter.bounce is None
    else:
        bounce = letter.bounce
        assert (bounce.action, bounce.recipient) == ("failed", expected["address"])
        assert (bounce.cause is Cause.NO_SUCH_ADDRESS) == (expected["kind"] == "hard")
        assert bounce.original_ids == ("<turn@example.com>",)


@pytest.mark.parametrize(
    ("fields", "prose", "cause"),
    [
        ("Status: 5.7.1", BLOCKED, Cause.SENDER),
        ("Status: 5.0.0\nDiagnostic-Code: smtp; Message rejected.", BLOCKED, Cause.SENDER),
        ("Status: 5.7.1\nDiagnostic-Code: smtp; 550 no such user", BLOCKED, Cause.NO_SUCH_ADDRESS),
        ("Status: 4.0.0\nDiagnostic-Code: smtp; Domain name not found", "", Cause.NO_SUCH_ADDRESS),
        ("Status: 5.0.0", "alex@example.org: Unrouteable address", Cause.NO_SUCH_ADDRESS),
        ("Status: 5.0.0\nDiagnostic-Code: smtp; 550 spam", "User unknown", Cause.UNCLEAR),
        ("Status: 5.0.0\nDiagnostic-Code: 550 no such user", "after MAIL FROM:<>", Cause.SENDER),
        ("Status: 5.0.0 (over quota)", "", Cause.MAILBOX_FULL),
        (f"Diagnostic-Code: smtp; 550 {'sorry, ' * 50}mailbox full", "", Cause.MAILBOX_FULL),
        ("Status: 5.0.0", "Subject: Your turn against No Such User", Cause.UNCLEAR),
    ],
)
def test_a_report_is_judged_by_its_fields_and_then_by_its_prose(fields, prose, cause):
    assert report(f"Action: failed\n{fields}", prose).cause is cause


def test_a_failure_always_has_something_to_show():
    assert report("Action: failed\nStatus: 5.0.0", "It\nbroke.").diagnostic == "It broke."
    assert report("Action: failure\nStatus: 5.0.0").diagnostic == "5.0.0"
    assert report("Action: error").diagnostic == "The email bounced, with no reason given."
    assert notice("").diagnostic == "The email bounced, with no reason given."


def test_a_report_without_an_action_is_read_as_prose():
    bounce = report("", "alex@example.org: no such user")
    assert (bounce.action, bounce.cause) == ("failed", Cause.NO_SUCH_ADDRESS)


def test_gmails_notice_of_its_limit_is_a_failure_of_the_sender():
    text = "You have reached a limit for sending mail. Your message was not sent."
    bounce = Bounce("", "", "failed", text, ("<turn@x.org>",), Cause.SENDER, is_sending_limit=True)
    assert notice(text, f"{DAEMON}\nSubject: Re: Your turn") == bounce


@pytest.mark.parametrize(
    "headers",
    [
        DAEMON,
        "From: postmaster@example.org\nReturn-Path: <>",
        "From: postmaster@example.org\nSubject: About your mail",
        "From: gateway@example.org\nReturn-Path: <>\nSubject: Unzustellbar: Your turn",
    ],
)
def test_a_mail_system_that_says_nothing_known_has_failed(headers):
    bounce = notice("Ei onnistunut.\n\n--- Original message ---\nMessage-ID: <turn@x.org>", headers)
    assert bounce == Bounce("", "", "failed", "Ei onnistunut.", ("<turn@x.org>",), Cause.UNCLEAR)


@pytest.mark.parametrize(
    "text",
    [
        "Delivery incomplete. We will retry for 46 more hours, and say if it fails permanently.",
        "Your message could not be delivered for 4 hours. It will be retried until Friday.",
        "Delivery to alex@example.org has been postponed: mailbox full.",
    ],
)
def test_a_server_that_is_still_trying_has_not_failed(text):
    assert notice(text).action == "delayed"


def test_a_server_that_gave_up_after_a_delay_has_failed():
    assert notice("Your mail was delayed for five days, and I have given up.").action == "failed"


@pytest.mark.parametrize(
    "text", ["Your message was successfully delivered.", "Your mail has been relayed to x.org."]
)
def test_news_of_success_is_no_bounce(text):
    letter = parse(raw(text, DAEMON))
    assert (letter.machine, letter.bounce) == (True, None)


@pytest.mark.parametrize(
    "opening",
    ["----- Original message -----", "A copy of your mail follows:", "> Received: by x.org"],
)
def test_table_talk_in_the_returned_mail_does_not_sway_the_cause(opening):
    bounce = notice(f"It broke.\n\n{opening}\n\nBen: no such user, but we will retry")
    assert (bounce.action, bounce.cause) == ("failed", Cause.UNCLEAR)


def test_a_player_whose_address_is_postmaster_can_reply():
    text = "pass\n\n-----Original Message-----\nYour turn"
    assert not parse(raw(text, "From: postmaster@example.org\nSubject: AW: Your turn")).machine


@pytest.mark.parametrize("subject", ["Re: Your turn", "Gone fishing", "Auto: Mail delivery failed"])
def test_an_away_note_without_a_return_path_is_no_bounce(subject):
    headers = f"From: alex@example.org\nReturn-Path: <>\nSubject: {subject}"
    assert (
        notice("I cannot be reached. Write to ben@example.org or ring 555 0100.", headers) is None
    )


def test_our_own_field_names_the_mail_before_a_providers_id():
    returned = "Message-ID: <theirs@x.org>\nX-Splendor-Mail: <ours@x.org>"
    ids = ("<ours@x.org>", "<theirs@x.org>")
    assert report("Action: failed", returned=returned).original_ids == ids
    quoted = "> " + returned.replace("\n", "\n> ")
    assert notice(f"It broke.\n\n{quoted}").original_ids == (*ids, "<turn@x.org>")


@pytest.mark.parametrize("style", [policy.default, policy.SMTP, policy.compat32])
def test_long_ids_are_read_as_python_writes_them(style):
    other = LONG_ID.replace("k3y", "0ld")
    mail = message_from_bytes(b"\npass", policy=style)
    mail["References"], mail["In-Reply-To"] = f"<1@x.org> {other} {LONG_ID}", LONG_ID
    mail["Message-ID"], mail["X-Splendor-Mail"] = other, LONG_ID
    letter = parse(mail.as_bytes())
    assert (letter.message_id, letter.references) == (other, ("<1@x.org>", other, LONG_ID))
    assert report("Action: failed", returned=mail.as_string()).original_ids == (LONG_ID, other)
    quoted = "> " + mail.as_string().replace("\n", "\n> ")
    assert notice(f"It broke.\n\n{quoted}").original_ids[:2] == (LONG_ID, other)

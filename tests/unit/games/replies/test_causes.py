"""The refusals are invented after what servers say, and their causes are model-labelled."""

import pytest

from splendor_site.mail.parsing import Cause, cause_of, gist


@pytest.mark.parametrize(
    "said",
    [
        "550 5.1.1",
        "550 5.7.1 <a@example.org>: Recipient address rejected: no such user here",
        "550 <a@example.org>: Recipient address rejected: User unknown in relay recipient table",
        "550-5.0.0 The email account that you tried to reach does\n550 5.0.0 not exist.",
        "550 5.2.1 The email account that you tried to reach is disabled.",
        "554 This user doesn’t have a mail.example account (a@mail.example)",
        "550 5.5.0 RESOLVER.ADR.RecipientNotFound",
        "550 5.4.1 Recipient address rejected: Access denied. AS(201806281)",
        "553 a@example.org unknown",
        "550 Empfänger unbekannt",
        "4.0.0 DNS Error: DNS type 'mx' lookup of exmaple.org responded with code NXDOMAIN",
        "4.0.0 DNS type 'mx' lookup of exmaple.org had no relevant answers.",
        "5.4.4 Host or domain name not found. Name service error for name=exmaple.org type=A",
        "556 Domain example.org does not accept mail (nullMX)",
        "4.1.1 550 no such mailbox",
        "550 Unrouteable address",
        "The message was returned (ex: unknown user, mailbox not found).",
    ],
)
def test_clear_evidence_shows_that_an_address_does_not_exist(said):
    assert cause_of(said) is Cause.NO_SUCH_ADDRESS


@pytest.mark.parametrize(
    "said",
    [
        "5.2.2",
        "552 this mailbox is over quota",
        "452 4.2.2 The recipient's inbox is out of storage space.",
        "550 5.1.1 Mailbox full",
        "554 5.7.1 Quota exceeded (mailbox for user is full)",
        "550 Mailbox size limit exceeded",
        "550 account disabled: over quota",
        "552 Postfach ist voll",
    ],
)
def test_a_full_mailbox_is_known_whatever_the_code(said):
    assert cause_of(said) is Cause.MAILBOX_FULL


@pytest.mark.parametrize(
    "said",
    [
        "550 Daily sending quota exceeded",
        "550 5.2.2 Submission quota exceeded",
        "550 You have exceeded your quota",
        "451 Rate limit reached",
        "550 SMTP AUTH is required",
        "535 Invalid user name",
        "550 Your account has been disabled",
        "554 5.7.1 <a@example.org>: Relay access denied",
        "504 5.5.2 <box>: Helo command rejected: need fully-qualified hostname",
        "550 5.4.6 Unusual sending activity detected.",
        "554 your server 192.0.2.7 is on a blocklist",
        "550 5.7.26 Unauthenticated mail is not accepted under the DMARC policy",
        "550 5.1.1 <games@example.com>: Sender address rejected: User unknown",
        "553 Domain of sender address games@example.com does not exist",
        "550 We take no mail from unknown domains",
        "550 no such user (in reply to MAIL FROM command)",
        "Invalid 'From' address: games@example.com",
        "554 Message rejected: Email address is not verified.",
        "5.0.0 Message rejected. See https://support.example/69585 for more information.",
    ],
)
def test_a_refusal_of_the_site_is_the_senders(said):
    assert cause_of(said) is Cause.SENDER


@pytest.mark.parametrize(
    "said",
    [
        "",
        "550",
        "5.0.0 554 Transaction failed",
        "550 Requested action not taken: mailbox unavailable",
        "550 mailbox unavailable (e.g., mailbox not found, no access)",
        "450 4.1.1 <a@example.org>: Recipient address rejected: User unknown",
        "5.4.7 gave up after: 451 no such user",
        "4.4.3 Host or domain name not found. Name service error: Host not found, try again",
        "4.0.0 DNS Error: DNS type 'mx' lookup of example.org responded with code SERVFAIL",
        "550 5.2.1 mailbox temporarily disabled",
        "550 account suspended",
        "550 5.2.1 this user is getting mail too fast, try later",
        "552 5.2.2 message too big for this mailbox",
        "452 4.3.1 Insufficient system storage",
        "554 5.7.1 Recipient address rejected: quota exceeded",
        "550 user unknown or mailbox full",
        "5.1.1 550 rejected as spam",
        "554 5.7.1 Message rejected due to local policy",
        "550 5.7.1 sender blocked by the recipient",
        "554 <a@example.org>: unknown error",
        "550 invalid characters in address header",
        "550 Rejected. The address may not exist, or the mailbox may be full.",
        "404 Domain not found",
    ],
)
def test_anything_less_is_unclear(said):
    assert cause_of(said) is Cause.UNCLEAR


@pytest.mark.parametrize(
    "name",
    ["spf@dkim.example", "over-quota@x.org", '"no such user"@x.org', "450@x.org", "nxdomain.org"],
)
@pytest.mark.parametrize(
    ("said", "cause"),
    [("550 <{}> refused", Cause.UNCLEAR), ("550 <{}>: no such user", Cause.NO_SUCH_ADDRESS)],
)
def test_an_address_or_a_host_does_not_sway_the_cause(name, said, cause):
    assert cause_of(said.format(name)) is cause


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("550 <a@example.org>: not today", "550 <O'Neil+x@mail.example.net>: Not  today"),
        ("550 5.4.5 No. a640c23a62f3a-ab12sor123.4 - gsmtp", "550 5.4.5 No. d9-ffsor7.451 - gsmtp"),
        ("554 mx.a.org[192.0.2.1]:25 said no", "554 in.b.example[2001:db8::fe]:25 said no"),
        ("451 wait, Tue, 3 Mar 2026 10:02:11 +0000", "451 wait, Wed, 1 Apr 2026 09:00:00 +0200"),
        ("451 retry in 30 s, id=QxTbz", "451 retry in 450 s, id=1rAb-0004"),
        ("554 see https://a.example/why?to=ann", "554 see https://a.example/why?to=ben"),
        ("550-5.7.1 Not\n550 5.7.1 today", "550 5.7.1 Not today"),
        ('550 unknown user: "ann"', '550 unknown user: "ben"'),
    ],
)
def test_one_refusal_given_twice_has_one_gist(one, other):
    assert gist(one) == gist(other)


def test_other_codes_or_words_give_another_gist():
    said = ["550 5.7.1 no", "554 5.7.1 no", "550 5.7.0 no", "550 5.7.1 never", "550 5.7.1 нет"]
    assert [gist(refusal) for refusal in said] == said

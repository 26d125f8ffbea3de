"""Sending and polling with a token, against aiosmtpd and Dovecot's oauth2 passdb."""

import ssl
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from games.models import Bookmark
from games.replies import failed_mail, imap_polling
from splendor_site.mail.outbox import holds
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import Message, Recipient
from tests.support.days import Days
from tests.support.games import fresh, person, start_game
from tests.support.microsoft import TokenPostbox
from tests.support.processes import program
from tests.support.replying import reply_to
from tests.support.rest import TAKE, log

HOUR = 3600


@pytest.fixture(autouse=True)
def days(db, time_machine):
    """In the past, since Dovecot takes no mail that arrives in its own future."""
    return Days(time_machine, datetime(2024, 3, 25, 12, tzinfo=UTC))


@pytest.fixture
def site(days, sign_in, smtp, imap):
    """Signs in, now and whenever it is called."""

    def again():
        return sign_in(EMAIL_URL=smtp.url, IMAP_URL=imap.url)

    again()
    return again


@pytest.fixture
def sender(days, sign_in, smtp, ada):
    """Three mails are due."""
    sign_in(EMAIL_URL=smtp.url)
    for name in ("Ben", "Cleo", "Dev"):
        start_game(person(name), ada)


def failures():
    return [*Message.objects.exclude(error="").values_list("error", flat=True)]


def test_a_game_is_played_by_mail_through_several_tokens(days, site, microsoft, smtp, imap, game):
    days.up(hours=2)
    imap.put(reply_to(smtp.mail[0], TAKE))
    days.up(hours=2)
    assert (log(game), len(smtp.to("ben@example.org", "Your turn"))) == ([(TAKE, "mail")], 1)
    assert (microsoft.renewals >= 2, Bookmark.main().error, failures()) == (True, "", [])


def test_it_logs_in_after_starttls(sign_in, microsoft, tmp_path, monkeypatch, game):
    pem = tmp_path / "server.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    command = [program("OpenSSL", "openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    files = ["-keyout", pem.with_suffix(".key"), "-out", pem]
    subprocess.run([*command, *subject, *files], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem, files[1])
    options = {"tls_context": context, "require_starttls": True, "auth_require_tls": True}
    with closing(TokenPostbox(microsoft, **options).start()) as smtp:
        sign_in(EMAIL_URL=smtp.url.replace("smtp:", "smtp+tls:"))
        deliver_due()
    assert (len(smtp.mail), failures()) == (1, [])


def test_one_connection_and_one_token_serve_many_mails(sender, microsoft, smtp):
    deliver_due()
    assert (len(smtp.mail), smtp.logins, microsoft.renewals) == (3, 1, 0)


def test_a_connection_is_replaced_before_its_token_expires(sender, microsoft, smtp, time_machine):
    smtp.after_each_mail = lambda: time_machine.shift(timedelta(minutes=28))
    deliver_due()
    assert (len(smtp.mail), smtp.logins, microsoft.renewals, failures()) == (3, 2, 1, [])


def test_a_token_that_dies_on_an_open_connection_fails_no_mail(sender, microsoft, smtp):
    smtp.after_each_mail = lambda: len(smtp.mail) == 1 and microsoft.end_access_tokens()
    deliver_due()
    assert (len(smtp.mail), microsoft.renewals, failures(), holds.current()) == (3, 1, [], None)


def test_a_grant_revoked_on_an_open_connection_holds_the_rest(sender, microsoft, smtp):
    smtp.after_each_mail = microsoft.revoke
    deliver_due()
    assert (len(smtp.mail), holds.current().kind) == (1, "oauth")
    assert not Message.objects.exclude(failing_since=None).exists()


def test_a_refused_recipient_is_still_their_own_fault(sender, smtp):
    smtp.refusals["ben@example.org"] = "550 5.1.1 No such user"
    deliver_due()
    paused = Recipient.objects.exclude(bounced_at=None).values_list("email", flat=True)
    assert (list(paused), holds.current()) == (["ben@example.org"], None)


def test_smtp_that_is_turned_off_is_named_and_does_not_hammer_microsoft(
    days, sender, microsoft, smtp
):
    smtp.is_turned_off = True
    for _ in range(8):
        days.up(seconds=30)
    assert "Turn on Authenticated SMTP" in holds.current().reason
    assert microsoft.renewals == 1
    smtp.is_turned_off = False
    days.up(seconds=30)
    assert (len(smtp.mail), holds.current()) == (3, None)


def test_a_token_that_the_mailbox_refuses_is_renewed_at_once(site, microsoft):
    microsoft.end_access_tokens()
    imap_polling.poll()
    assert (Bookmark.main().error, microsoft.renewals) == ("", 1)


def test_a_poll_whose_session_is_ended_reads_on_in_a_new_one(
    days, site, microsoft, smtp, imap, ada
):
    games = [start_game(person(name), ada) for name in ("Ben", "Cleo")]
    days.up(seconds=0)
    for mail in smtp.mail:
        imap.put(reply_to(mail, TAKE))
    take = failed_mail.take

    def take_and_end_the_session(*arguments):
        if taken.call_count == 1:
            microsoft.end_access_tokens()
            imap.end_sessions()
        return take(*arguments)

    with mock.patch.object(failed_mail, "take", side_effect=take_and_end_the_session) as taken:
        imap_polling.poll()
    assert [log(game) for game in games] == [[(TAKE, "mail")]] * 2
    assert (Bookmark.main().error, microsoft.renewals, taken.call_count) == ("", 1, 2)


def test_another_accounts_token_is_named_by_both_servers(days, microsoft, site, game):
    microsoft.account = "treasurer@example.org"
    site()
    days.up(seconds=0)
    for said in (holds.current().reason, Bookmark.main().error):
        assert ("token for play@example.org" in said, "sign in as its owner" in said) == (
            True,
            True,
        )


def test_so_is_one_that_the_mailbox_takes_and_then_does_not_serve(site):
    said = IMAPClientError("SELECT command error: BAD User is authenticated but not connected.")
    with mock.patch.object(IMAPClient, "select_folder", side_effect=said):
        imap_polling.poll()
    assert "sign in as its owner" in Bookmark.main().error


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [("revoked", "splendor setup --sign-in"), ("down", "server can reach it")],
)
def test_a_lost_sign_in_is_the_sites_own_fault(
    days, site, microsoft, smtp, imap, ada, ben, cleo, staff, client, caplog, fault, remedy
):
    replied, silent = (start_game(each, cleo, turn_seconds=4 * HOUR) for each in (ada, ben))
    days.up(minutes=1)
    if fault == "revoked":
        microsoft.revoke()
    else:
        microsoft.outage = 503, b""
    days.jump_to(timezone.now() + timedelta(hours=2))
    imap.put(reply_to(smtp.to(ada.email)[0], TAKE))
    untold = start_game(cleo, ada, turn_seconds=4 * HOUR)
    for _ in range(20):
        days.up(seconds=0)
        days.jump_to(timezone.now() + timedelta(days=1))
    days.up(seconds=0)
    assert [log(game) for game in (replied, silent, untold)] == [[], [], []]
    assert [bool(fresh(game).clock_waits) for game in (replied, silent, untold)] == [True] * 3
    assert not Message.objects.exclude(blamed_at=None).exists()
    assert not Recipient.objects.exclude(bounced_at=None).exists()
    health = client.get("/health/?strict=true").json()
    assert health["troubles"] == ["mail_held", "mailbox_unread"]
    client.force_login(staff)
    shown = client.get("/").text
    assert (shown.count(remedy), caplog.text.count(remedy)) == (2, 2)
    assert not any(each[:40] in shown + caplog.text for each in microsoft.secrets)

    microsoft.outage = None
    if fault == "revoked":
        site()
    days.up(seconds=30)
    assert (log(replied), log(untold)) == ([(TAKE, "mail")], [])
    assert (holds.current(), Bookmark.main().error) == (None, "")
    assert smtp.to(cleo.email, "Your turn")

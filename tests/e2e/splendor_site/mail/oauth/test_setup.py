import io
import time
import zipfile
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from splendor_site.mail.oauth import tokens
from splendor_site.ops.config.environment import Environment
from splendor_site.ops.config.settings_file import read_settings_file, update_settings_file
from splendor_site.ops.setup import sign_in
from splendor_site.ops.setup.interview import interview
from tests.support.dovecot import PASSWORD, USER
from tests.support.microsoft import (
    CLIENT_ID,
    IMAP_SCOPE,
    LOGIN,
    TENANT,
    USER_CODE,
    TokenPostbox,
    error,
)
from tests.support.processes import eventually
from tests.support.replying import reply_to
from tests.support.rest import TAKE
from tests.support.site import Site, ok
from tests.support.smtp import LoginPostbox

SITE = "https://splendor.example.org"
PENDING = error("authorization_pending")


@pytest.fixture
def smtp(microsoft, imap):
    """What it takes ends up in the mailbox."""
    with closing(TokenPostbox(microsoft, imap.put).start()) as server:
        yield server


@pytest.fixture
def file(tmp_path, monkeypatch, settings, microsoft):
    monkeypatch.setenv("SPLENDOR_HOME", str(tmp_path))
    settings.SPLENDOR_HOME = tmp_path
    update_settings_file(tmp_path / "settings.env", {"MICROSOFT_LOGIN_URL": microsoft.url})
    return tmp_path / "settings.env"


@pytest.fixture
def rests(monkeypatch, time_machine):
    """The waits between polls, which take no real time."""
    time_machine.move_to(timezone.now() - timedelta(days=1))
    taken = []

    def sleep(seconds):
        taken.append(seconds)
        time_machine.shift(seconds)

    monkeypatch.setattr(sign_in, "time", SimpleNamespace(time=lambda: time.time(), sleep=sleep))  # noqa: PLW0108
    return taken


@pytest.fixture
def type_in(monkeypatch):
    return lambda lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, ""])))


@pytest.fixture
def setup(file, rests, type_in, capsys):
    def run(*options, typed=()):
        type_in(typed)
        call_command("setup", *options)
        return capsys.readouterr().out

    return run


@pytest.fixture
def answers(smtp, imap):
    mailbox = [SITE, "microsoft", USER, "", CLIENT_ID, ""]
    return [*mailbox, f"127.0.0.1:{imap.port}", "none", "yes", f"127.0.0.1:{smtp.port}", "none"]


@pytest.fixture
def signed_out(file, microsoft):
    """Settings whose mail servers are never opened."""
    update_settings_file(file, {**microsoft.settings, "IMAP_URL": f"imap://{LOGIN}@127.0.0.1:1"})


def test_it_shows_the_code_waits_and_makes_the_round_trip(setup, answers, microsoft, file, rests):
    microsoft.script = [PENDING, error("slow_down"), (502, b""), PENDING]
    said = setup(typed=answers)
    assert f"Open {microsoft.url}/device in any browser, and enter the code {USER_CODE}" in said
    assert ("read back" in said, rests) == (True, [1, 1, 6, 6, 6])
    assert not any(each[:40] in said + file.read_text() for each in microsoft.secrets)
    assert read_settings_file(file).items() >= microsoft.settings.items()


@pytest.mark.parametrize(
    ("address", "tenant", "host"),
    [
        ("play@club.example", "club.example", "smtp.office365.com"),
        ("play@outlook.com", "consumers", "smtp-mail.outlook.com"),
        ("play@hotmail.co.uk", "consumers", "smtp-mail.outlook.com"),
    ],
)
def test_it_offers_microsofts_servers(file, type_in, address, tenant, host):
    type_in([SITE, "m", address, "", CLIENT_ID, "", "", "", ""])
    login = address.replace("@", "%40")
    assert interview() == {
        "SITE_URL": SITE,
        "MICROSOFT_CLIENT_ID": CLIENT_ID,
        "MICROSOFT_TENANT": tenant,
        "IMAP_URL": f"imap+ssl://{login}@outlook.office365.com:993",
        "EMAIL_URL": f"smtp+tls://{login}@{host}:587",
        "IMAP_POLL_SECONDS": "20",
        "DEFAULT_FROM_EMAIL": f"Splendor Post <{address}>",
        "REPLY_ADDRESS": address,
        "REPLY_TOKENS_IN": "address",
    }


def test_it_still_offers_gmail_first(file, type_in):
    type_in([SITE, "", "play@gmail.com", "abcd efgh"])
    chosen = interview()
    assert chosen["EMAIL_URL"] == "smtp+ssl://play%40gmail.com:abcdefgh@smtp.gmail.com:465"
    assert (chosen["MAIL_PER_DAY"], "MICROSOFT_CLIENT_ID" in chosen) == ("450", False)


def test_a_wrong_client_id_or_tenant_is_asked_for_again(file, type_in, capsys):
    type_in([SITE, "microsoft", USER, "", "a~secret", CLIENT_ID, USER, "", "", "", ""])
    assert interview()["MICROSOFT_TENANT"] == TENANT
    said = capsys.readouterr().out
    assert ("must look like" in said, "must be a domain" in said) == (True, True)


def test_pressing_enter_throughout_keeps_the_settings_and_the_sign_in(setup, answers, file):
    setup(typed=answers)
    before = read_settings_file(file)
    said = setup(typed=[""] * 12)
    assert (read_settings_file(file), USER_CODE in said) == (before, False)


def test_mail_can_leave_by_another_server(setup, answers, microsoft, imap, file):
    with closing(LoginPostbox("club", "secret", imap.put).start()) as relay:
        other = ["no", f"127.0.0.1:{relay.port}", "none", "secret", "club"]
        assert "read back" in setup(typed=[*answers[:-3], *other])
        before = read_settings_file(file)
        assert "read back" in setup(typed=[""] * 12)
    assert read_settings_file(file) == before
    assert microsoft.asked[0]["scope"] == f"{IMAP_SCOPE} offline_access"


def test_leaving_microsoft_deletes_the_tokens(setup, answers, imap, file):
    setup(typed=answers)
    tokens_file = Environment.current().grant().file
    with closing(LoginPostbox(USER, PASSWORD, imap.put).start()) as relay:
        typed = ["", "no", "", "", PASSWORD, f"127.0.0.1:{relay.port}", "none", "", ""]
        assert "read back" in setup(typed=typed)
    assert (read_settings_file(file)["MICROSOFT_CLIENT_ID"], tokens_file.exists()) == ("", False)


def test_signing_in_again_asks_nothing_and_changes_no_setting(setup, answers, microsoft, file):
    setup(typed=answers)
    before = file.read_text()
    microsoft.revoke()
    with pytest.raises(CommandError, match=r"revoked\. Run `splendor setup --sign-in`"):
        setup("--check")
    said = setup("--sign-in")
    assert (USER_CODE in said, "read back" in said, file.read_text()) == (True, True, before)


def test_it_explains_smtp_that_is_turned_off(setup, answers, smtp):
    smtp.is_turned_off = True
    with pytest.raises(CommandError, match=r"Turn on Authenticated SMTP.*535 5\.7\.3"):
        setup(typed=answers)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ([PENDING, error("authorization_declined")], "declined"),
        ([error("access_denied")], "declined"),
        ([error("expired_token")], "code expired"),
        ([PENDING] * 3, "code expired"),
        ([(503, b"")] * 3, "HTTP 503"),
        ([error("invalid_client", "AADSTS7000218: No.")], "(?s)AADSTS7000218.*public client flows"),
        ([(200, {"access_token": "a", "expires_in": 60})], "offline_access"),
    ],
)
def test_a_sign_in_that_fails_says_why_and_keeps_the_old_one(
    setup, signed_out, microsoft, script, said
):
    sign_in.sign_in(grant := Environment.current().grant())
    microsoft.script, microsoft.interval = list(script), 300
    with pytest.raises(CommandError, match=said):
        setup("--sign-in")
    assert microsoft.script == []
    assert microsoft.owner_of(tokens.access_token(grant), IMAP_SCOPE)


def test_an_unknown_tenant_is_explained(setup, signed_out, file):
    update_settings_file(file, {"MICROSOFT_TENANT": "other.example"})
    with pytest.raises(CommandError, match=r"(?s)tenant was not found.*Check the client id"):
        setup("--sign-in")


def test_a_site_without_microsoft_has_nothing_to_sign_in_to(setup):
    with pytest.raises(CommandError, match="answer microsoft"):
        setup("--sign-in")


def test_a_restored_site_waits_for_a_sign_in_and_then_goes_on_without_a_restart(
    tmp_path, microsoft, smtp, imap
):
    settings = {"EMAIL_URL": smtp.url, "IMAP_URL": imap.url, "REPLY_ADDRESS": USER}
    settings |= {"IMAP_POLL_SECONDS": "0.5", **microsoft.settings}
    backup = tmp_path / "backup.zip"
    (tmp_path / "old").mkdir()
    with Site(tmp_path / "old", **settings) as old:
        old.prepare()
        old.run("setup", "--sign-in")
        old.run("token", "operator@example.org", "--staff")
        old.run("backup", backup)
    with zipfile.ZipFile(backup) as archive:
        held = "".join(archive.read(name).decode() for name in archive.namelist())
    assert not any(each in held for each in microsoft.secrets)

    with Site(tmp_path / "new", **settings) as site:
        site.run("restore", backup)
        site.serve()
        staff, players = site.api("Operator"), ["ada@example.org", "ben@example.org"]
        game = ok(staff.post("/games/", json={"players": players, "start": True}), 201)
        eventually(lambda: site.output.count("Run `splendor setup --sign-in`") == 2)
        site.run("setup", "--sign-in")
        turn_mail = eventually(lambda: smtp.to(players[0], "Your turn"), 90)[0]
        imap.put(reply_to(turn_mail, TAKE))
        eventually(lambda: ok(staff.get(f"/games/{game['id']}/"))["turn"] == 2, 90)
        assert not any(each[:40] in site.output for each in microsoft.secrets)

import pytest
from django.core.exceptions import ImproperlyConfigured

from splendor_site.ops.config.environment import Environment
from tests.support.microsoft import CLIENT_ID, IMAP_SCOPE, SMTP_SCOPE

SETTINGS = {
    "MICROSOFT_CLIENT_ID": CLIENT_ID,
    "EMAIL_URL": "smtp+tls://play%40example.org@mail.example",
    "IMAP_URL": "imap+ssl://play%40example.org@mail.example",
}


@pytest.fixture
def environment(tmp_path):
    return lambda **changes: Environment(tmp_path, SETTINGS | changes)


def test_a_user_without_a_password_logs_in_with_a_token(environment):
    env = environment()
    assert env.smtp()["grant"] == env.imap()["grant"] == env.grant()
    assert env.grant().authority == "https://login.microsoftonline.com/common"
    assert env.grant().scope.split() == [IMAP_SCOPE, SMTP_SCOPE, "offline_access"]


def test_without_a_client_id_nothing_changes(environment):
    env = environment(MICROSOFT_CLIENT_ID="", MICROSOFT_TENANT="?")
    assert (env.grant(), "grant" in env.smtp(), "grant" in env.imap()) == (None, False, False)


@pytest.mark.parametrize(
    "url", ["smtp+tls://me:pw@relay.example", "smtp://relay.example", "anymail://postmark", ""]
)
def test_another_sender_gets_no_token_and_needs_no_permission(environment, url):
    env = environment(EMAIL_URL=url)
    assert ("grant" in env.smtp(), env.grant().scope) == (False, f"{IMAP_SCOPE} offline_access")


@pytest.mark.parametrize(
    "url", ["https://login.example", "http://127.0.0.1:9", "http://localhost:9", "http://[::1]:9"]
)
def test_the_sign_in_server_can_be_set(environment, url):
    env = environment(MICROSOFT_LOGIN_URL=f"{url}/", MICROSOFT_TENANT="Club.Example")
    assert env.grant().authority == f"{url}/club.example"


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MICROSOFT_CLIENT_ID", "hunter2", "must look like"),
        ("MICROSOFT_TENANT", "play@example.org", "must be a domain"),
        ("MICROSOFT_TENANT", "../x", "must be a domain"),
        ("MICROSOFT_LOGIN_URL", "login.example", "must look like"),
        ("MICROSOFT_LOGIN_URL", "http://login.example", "https"),
        ("MICROSOFT_LOGIN_URL", "http://127.0.0.1.example", "https"),
        ("MICROSOFT_LOGIN_URL", "https://login.example/common", "no path"),
        ("EMAIL_URL", "smtp://play@mail.example", "unencrypted"),
        ("IMAP_URL", "imap://play@mail.example", "unencrypted"),
    ],
)
def test_a_wrong_setting_is_named(environment, name, value, cause):
    with pytest.raises(ImproperlyConfigured, match=f"{name} .*{cause}") as error:
        environment(**{name: value}).imap()
    assert "hunter2" not in str(error.value)

import pytest

from tests.support.dovecot import PASSWORD, USER, Dovecot
from tests.support.processes import free_port
from tests.support.site import Site
from tests.support.smtp import LoginPostbox


@pytest.fixture
def host():
    """A mail host: what its SMTP server takes ends up in its mailbox."""
    with Dovecot() as mailbox:
        postbox = LoginPostbox(USER, PASSWORD, mailbox.put).start()
        yield postbox, mailbox
        postbox.stop()


def answers(smtp_port, imap_port, password=PASSWORD):
    servers = [f"127.0.0.1:{smtp_port}", "none", f"127.0.0.1:{imap_port}", "none"]
    return "\n".join(["splendor.example.org", "no", USER, "", password, *servers, ""]).encode()


def test_it_writes_settings_that_work_with_an_awkward_password(tmp_path, host):
    postbox, mailbox = host
    with Site(tmp_path) as site:
        assert "read back" in site.run("setup", stdin=answers(postbox.port, mailbox.port))
        assert "read back" in site.run("setup", "--check")
    written = tmp_path / "settings.env"
    assert "https://splendor.example.org" in written.read_text()
    assert written.stat().st_mode & 0o077 == 0


def test_it_finds_out_that_a_mailbox_has_no_plus_addressing(tmp_path, host):
    postbox, mailbox = host
    postbox.refusals["play+test@example.org"] = "550 5.1.1 No such user"
    with Site(tmp_path) as site:
        site.run("setup", stdin=answers(postbox.port, mailbox.port))
    assert "references" in (tmp_path / "settings.env").read_text()


def test_it_explains_a_wrong_password_and_a_wrong_port(tmp_path, host):
    postbox, mailbox = host
    with Site(tmp_path) as site:
        said = site.run("setup", stdin=answers(postbox.port, mailbox.port, "wrong"), expect=1)
        assert "refused the user or password" in said
        said = site.run("setup", stdin=answers(postbox.port, free_port()), expect=1)
        assert "Nothing is listening" in said

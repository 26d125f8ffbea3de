from email.message import EmailMessage

import pytest
from django.db import OperationalError

from games.incoming import polling
from games.services import inbox
from splendor_site.environment import Environment
from tests.support.dovecot import Dovecot
from tests.support.games import fresh
from tests.support.replying import reply_to


@pytest.fixture
def mailbox(settings, tmp_path):
    with Dovecot() as server:
        settings.IMAP = Environment(tmp_path, {"IMAP_URL": server.url}).imap()
        yield server


def test_a_reply_is_played_and_marked_and_other_mail_is_untouched(mailbox, game, turn_mail):
    other = EmailMessage()
    other["To"], other["Subject"] = "play@example.org", "Invoice"
    mailbox.put(other)
    mailbox.put(reply_to(turn_mail, "take red red"))
    polling.poll()
    assert fresh(game).turn == 2
    assert (mailbox.count("UNSEEN SUBJECT Invoice"), mailbox.count("SEEN")) == (1, 1)


def test_a_reply_that_somebody_has_opened_is_still_played(mailbox, game, turn_mail):
    mailbox.put(reply_to(turn_mail, "take red red"), r"(\Seen)")
    polling.poll()
    assert fresh(game).turn == 2


def test_a_reply_that_could_not_be_stored_is_taken_next_time(mailbox, game, turn_mail, monkeypatch):
    def fail(raw):
        raise OperationalError

    mailbox.put(reply_to(turn_mail, "take red red"))
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "receive", fail)
        with pytest.raises(OperationalError):
            polling.poll()
    assert mailbox.count("SEEN") == 0
    polling.poll()
    assert fresh(game).turn == 2


def test_a_wrong_password_is_shown_to_staff(mailbox, settings, client, staff):
    settings.IMAP = {**settings.IMAP, "password": "wrong"}
    polling.poll()
    client.force_login(staff)
    assert "Replies are not being read" in client.get("/").text

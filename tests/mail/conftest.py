import email
import email.policy

import pytest

from games.services import inbox
from tests.support.replying import reply_to


@pytest.fixture(autouse=True)
def reply_address(settings):
    settings.REPLY_ADDRESS = "play@example.org"


@pytest.fixture
def sent(deliver):
    """Runs the outbox, and returns what left as its readers get it."""

    def run():
        raws = [mail.message().as_bytes() for mail in deliver()]
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in raws]

    return run


@pytest.fixture
def turn_mail(game, sent):
    """Ada's mail for turn 1."""
    [mail] = sent()
    return mail


@pytest.fixture
def reply(sent):
    """Replies to a mail, and returns our answer to that reply, if there is one."""

    def run(mail, text, **headers):
        written = reply_to(mail, text, **headers)
        inbox.receive(bytes(written))
        answers = [each for each in sent() if each["In-Reply-To"] == written["Message-ID"]]
        assert len(answers) <= 1
        return answers[0] if answers else None

    return run

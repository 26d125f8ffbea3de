"""A real SMTP listener on loopback, which keeps what it is sent."""

import asyncio
import email
import email.policy
import re
import time

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import eventually, free_port


class Postbox:
    options = {}

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mail = []
        self.refusals = {}  # An address, and the reply with which it is refused.
        self.verdict, self.hangs_until = None, 0  # For all mail alike.
        self.data_verdict = None
        self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        await asyncio.sleep(max(self.hangs_until - time.monotonic(), 0))
        envelope.rcpt_tos.append(address)
        return self.verdict or self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.data_verdict:
            return self.data_verdict
        self.mail.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def start(self):
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",  # Otherwise each connection looks up the machine's name.
            ready_timeout=30,
            **self.options,
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    close = stop

    def to(self, address, subject=""):
        found = [mail for mail in self.mail if mail["To"] == address]
        return [mail for mail in found if re.search(subject, mail["Subject"])]

    def wait_for(self, address, subject=""):
        return eventually(lambda: self.to(address, subject))[-1]


class LoginPostbox(Postbox):
    """Wants a password, and hands each mail on."""

    def __init__(self, user, password, hand_on):
        super().__init__()
        self._hand_on = hand_on

        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given == (user.encode(), password.encode()), handled=False)

        self.options = {"authenticator": check, "auth_require_tls": False}

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self._hand_on(envelope.content)
        return "250 OK"


def text_of(mail):
    return mail.get_body(["plain"]).get_content().replace("\r\n", "\n")


def first_link(mail):
    return re.search(r"https?://\S+", text_of(mail))[0]

"""The site's mail server or provider, behind Django's mail backend, and all servers beyond it."""

import smtplib
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from types import SimpleNamespace

import requests
from anymail.exceptions import AnymailRequestsAPIError

from tests.simulation.club.letters import Letter
from tests.simulation.club.times import MINUTE, SECOND, some_time

BACKENDS = {
    "smtp": "django.core.mail.backends.smtp.EmailBackend",
    "api": "anymail.backends.postmark.EmailBackend",
}
TIME_TO_SEND = SECOND / 50


class Stage(Enum):
    CONNECT = auto()
    LOGIN = auto()
    RCPT = auto()
    DATA = auto()
    API = auto()
    BOUNCE = auto()


class Whose(Enum):
    SITE = auto()
    DEAD = auto()
    FULL = auto()
    UNCLEAR = auto()  # Of one recipient or one mail, for no plain reason.


@dataclass(eq=False)
class Trouble:
    stage: Stage
    whose: Whose
    says: Callable[[str], str]  # Given the address.
    hits: Callable[[Letter], bool] = lambda letter: True
    status: str = ""  # Of a bounce. With none, it comes in prose.


class Relay:
    def __init__(self, club):
        self._club, self._troubles = club, []

    @contextmanager
    def having(self, trouble):
        self._troubles.append(trouble)
        try:
            yield
        finally:
            self._troubles.remove(trouble)

    def open(self):
        if trouble := self._first(lambda each: each.stage in {Stage.CONNECT, Stage.LOGIN}):
            self._club.ledger.failed_connections.append(self._club.now)
            self._club.note("the site cannot connect", said := trouble.says(""))
            raise _error(trouble.stage, said, "")

    def close(self):
        pass

    def send_messages(self, mails):
        [mail], club = mails, self._club
        club.agenda.move_to(club.now + TIME_TO_SEND)
        club.ledger.letters.append(letter := self._letter(mail))
        about = {"person": letter.person, "game": next(iter(letter.games), None)}
        if trouble := self._first(lambda each: each.hits(letter)):
            letter.trouble, letter.said = trouble, trouble.says(letter.to)
        if trouble and trouble.stage != Stage.BOUNCE:
            club.note("mail refused", f"{letter.kind}: {letter.said}", **about)
            raise _error(trouble.stage, letter.said, letter.to)
        letter.is_taken = True
        if trouble:
            club.note("mail will bounce", f"{letter.kind}: {letter.said}", **about)
            delay = some_time(club.dice, SECOND, 10 * MINUTE)
            club.agenda.after(delay, club.inlet.bounce, letter)
        else:
            due = [f"game {game} due {at:%d %b %H:%M}" for game, at in letter.deadlines.items()]
            club.note(f"mail arrives: {letter.kind}", ", ".join(due), **about)
            if letter.person:
                letter.person.receive(letter)
        return 1

    def _letter(self, mail):
        club, headers = self._club, dict(mail.extra_headers)
        if club.setup.sends_by == "api":  # Providers put their own id in place of the site's.
            own = f"{len(club.ledger.letters)}@provider.example"
            headers["Message-ID"] = f"<{own}>"
            mail.anymail_status = SimpleNamespace(message_id=own)
        [to], reply_to = mail.to, next(iter(mail.reply_to), "")
        return Letter(club.now, to, club.owner_of(to), mail.subject, mail.body, reply_to, headers)

    def _first(self, applies):
        """The one that a mail meets first on its way."""
        on_the_way = sorted(self._troubles, key=lambda t: (t.stage.value, t.whose.value))
        return next(filter(applies, on_the_way), None)


def _error(stage, said, to):
    if stage == Stage.CONNECT:
        return ConnectionRefusedError(111, said)
    code, _, words = said.partition(" ")
    match stage:
        case Stage.LOGIN:
            return smtplib.SMTPAuthenticationError(int(code), words.encode())
        case Stage.RCPT:
            return smtplib.SMTPRecipientsRefused({to: (int(code), words.encode())})
        case Stage.DATA:
            return smtplib.SMTPDataError(int(code), words.encode())
    answer = requests.Response()
    answer.status_code, answer.reason, answer._content = int(code), words, b""
    return AnymailRequestsAPIError(response=answer, esp_name="Postmark")

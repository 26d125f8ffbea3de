"""How replies and bounces reach the site: by its mailbox, a mail server's pipe or a webhook."""

import re
from contextlib import suppress
from email.utils import format_datetime
from functools import partial
from itertools import count

from anymail import signals
from anymail.inbound import AnymailInboundMessage

from games.replies import failed_mail
from tests.simulation.club.imap import Imap
from tests.simulation.club.ledger import Reply
from tests.simulation.club.times import MINUTE, SECOND
from tests.support.replying import REPORT

SOONEST_RETRY, LATEST_RETRY = 5 * MINUTE, 4000 * SECOND  # As Postfix has them.
MESSAGE_ID = rb"(?im)^Message-ID: (<.+>)"
REPLY = """\
From: {sender}
To: {to}
Subject: Re: {subject}
Date: {date}
Message-ID: {own_id}
In-Reply-To: {parent}
References: {thread} {parent}
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: 8bit

{text}

On Tuesday, Splendor Post wrote:
{quote}
"""
IN_PROSE = """\
From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>
To: play@example.org
Subject: Delivery Status Notification (Failure)
Message-ID: {own_id}
In-Reply-To: {message_id}
References: {message_id}

{said}
"""


class Bug(Exception):
    """One that the life has put into the site."""


class Inlet:
    def __init__(self, club):
        self._club, self._numbers = club, count(1)
        self._unread = {}  # The replies that the site has not acted on, by Message-ID.
        self.imap = Imap()
        self.spam_filters = 0  # While there is one, all mail lands in the spam folder.
        self.bugs = 0  # While there is one, all mail raises.

    def with_bugs(self, receive):
        def guarded(raw, *args):
            if self.bugs:
                self._club.note("an incoming mail raises")
                raise Bug
            if reply := self._unread.pop(re.search(MESSAGE_ID, raw)[1].decode(), None):
                reply.read_at = self._club.now
            return receive(raw, *args)

        return guarded

    def reply(self, person, letter, text, game=None, **nature):
        club = self._club
        reply = Reply(person, letter, game, text, self._new_id(), club.now, **nature)
        is_mailto = letter.is_joint and game
        raw = REPLY.format(
            sender=letter.to,
            to=letter.address_for(game) if game else letter.reply_to,
            subject=f"Game {game}" if is_mailto else letter.subject.removeprefix("Re: "),
            date=format_datetime(club.now.astimezone(person.zone)),
            own_id=reply.message_id,
            parent=letter.headers["Message-ID"],
            thread=letter.headers.get("References", ""),
            text=text,
            quote="\n".join(f"> {line}" for line in letter.text.splitlines()),
        )
        club.ledger.replies.append(reply)
        self._unread[reply.message_id] = reply
        club.note("replies", f'"{text}" to the {letter.kind}', person=person, game=game)
        self._send(raw.encode(), partial(setattr, reply, "arrived_at"))
        return reply

    def bounce(self, letter):
        arrives = partial(setattr, letter, "came_back_at")
        self._club.note("a bounce comes back", letter.kind, person=letter.person)
        if self._club.setup.sends_by == "api":
            self._push(partial(_report_by_webhook, letter), arrives, self._club.now)
            return
        raw = (REPORT if letter.trouble.status else IN_PROSE).format(
            own_id=self._new_id(),
            message_id=letter.headers["Message-ID"],
            recipient=letter.to,
            status=letter.trouble.status,
            said=letter.said,
        )
        self._send(raw.encode(), arrives)

    def _new_id(self):
        return f"<{next(self._numbers)}@mail.example>"

    def _send(self, raw, arrives):
        club = self._club
        if club.setup.receives_by == "imap":
            self.imap.put(raw, club.now, is_spam=self.spam_filters > 0)
            club.ledger.counts["mail lands in spam"] += self.spam_filters > 0
            arrives(club.now)
            club.site.expect_poll()
        else:
            door = failed_mail.receive if club.setup.receives_by == "pipe" else _reply_by_webhook
            self._push(partial(door, raw), arrives, club.now)

    def _push(self, hand_over, arrives, since):
        club = self._club
        if club.site.is_down:
            rest = min(max(club.now - since, SOONEST_RETRY), LATEST_RETRY)
            club.agenda.after(rest, self._push, hand_over, arrives, since)
            return
        arrives(club.now)
        club.site.attend()
        try:
            hand_over()
        except failed_mail.Kept:  # The sender is told to try again, so the site gets it twice.
            club.agenda.after(LATEST_RETRY, self._push_again, hand_over)

    def _push_again(self, hand_over):
        if not self._club.site.is_down:
            self._club.site.attend()
            with suppress(failed_mail.Kept):
                hand_over()


def _reply_by_webhook(raw):
    message = AnymailInboundMessage.parse_raw_mime_bytes(raw)
    event = signals.AnymailInboundEvent(event_type=signals.EventType.INBOUND, message=message)
    signals.inbound.send(None, event=event, esp_name="Postmark")


def _report_by_webhook(letter):
    provider_id = letter.headers["Message-ID"].strip("<>")
    event = signals.AnymailTrackingEvent(
        event_type=signals.EventType.BOUNCED,
        event_id=provider_id,
        message_id=provider_id,
        mta_response=letter.said,
    )
    signals.tracking.send(None, event=event, esp_name="Postmark")

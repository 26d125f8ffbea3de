"""Playing a whole game on a served site by replying to its emails."""

import json
import re
from itertools import count

from tests.support.email_board import choose, suggested
from tests.support.processes import eventually
from tests.support.replying import reply_to
from tests.support.smtp import text_of

LATEST = 12  # Only so many of the newest emails are searched.


def play_by_replies(postbox, hand_in):
    """Answer each turn email until the result comes. `hand_in` takes a reply to the site."""

    def send(mail, move):
        hand_in(reply := reply_to(mail, f"Hello,\n\n{move}\n\nSent from my phone"))
        return _await(postbox, lambda answer: answer["In-Reply-To"] == reply["Message-ID"])

    for turn in count(1):
        mail = _await(postbox, lambda mail, turn=turn: _is_result(mail) or _asks_for(mail, turn))
        if _is_result(mail):
            return
        answer = send(mail, choose(text_of(mail)))
        if "no move has been played" in text_of(answer):  # For example, two nobles would come.
            send(answer, suggested(text_of(answer)))


def post_as_provider(client, reply):
    """Hand a reply to the site as SendGrid's inbound webhook does."""
    envelope = json.dumps({"from": reply["From"], "to": [reply["To"]]})
    form = {"email": (None, str(reply)), "envelope": (None, envelope)}
    return client.post("/anymail/sendgrid/inbound/", files=form)


def _is_result(mail):
    return "result of game" in mail["Subject"]


def _asks_for(mail, turn):
    return mail["Subject"].startswith("Your turn") and turn_shown(mail)[1] == turn


def turn_shown(mail):
    """Return the game and the turn of an email's board, from its links, or None without one."""
    html = mail.get_body(["html"])
    found = html and re.search(r"/(\d+)/\?turn=(\d+)", html.get_content())
    return found and (int(found[1]), int(found[2]))


def _await(postbox, matches):
    return eventually(lambda: list(filter(matches, postbox.mail[-LATEST:])))[0]

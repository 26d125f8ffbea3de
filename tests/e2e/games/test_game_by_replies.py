"""A whole game against a real `serve`, in which the players do nothing but read and answer mail."""

import re

from tests.support.dovecot import USER, Dovecot
from tests.support.email_game import play_by_replies
from tests.support.replying import reply_to
from tests.support.site import Site, ok
from tests.support.smtp import text_of

PLAYERS = ["ada@example.org", "ben@example.org", "cleo@example.org"]


def test_three_players_finish_a_game_by_replying_to_its_mail(tmp_path, postbox):
    settings = {"EMAIL_URL": postbox.url, "REPLY_ADDRESS": USER, "IMAP_POLL_SECONDS": "0.1"}
    with Dovecot() as mailbox, Site(tmp_path, IMAP_URL=mailbox.url, **settings) as site:
        site.serve()
        host = site.api("Ada")
        game = ok(host.post("/games/", json={"players": PLAYERS}), 201)["id"]
        for guest in PLAYERS[1:]:  # These come by the pipe, and the moves by IMAP.
            invitation = postbox.wait_for(guest, "invites you")
            site.run("receive_mail", stdin=bytes(reply_to(invitation, "Accept")))

        play_by_replies(postbox, mailbox.put)

        for address in PLAYERS:
            assert re.search(r"1\. .+: (1[5-9]|2\d) prestige", result(postbox, address))
        log = ok(host.get(f"/games/{game}/moves/"))["results"]
        assert {row["via"] for row in log} == {"mail"}
        assert site.run("verify", "--stored") == "1 of 1 exact"
        assert "Traceback" not in site.output


def result(postbox, address):
    return text_of(postbox.wait_for(address, "result of game"))

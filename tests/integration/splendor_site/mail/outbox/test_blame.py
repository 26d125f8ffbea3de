"""Whose fault a refusal is, against a real SMTP listener and a provider's API on loopback."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from games.lobby import services as lobby
from games.models import Terms
from games.notifications.mail_kinds import GameMail
from games.replies import inbox
from splendor_site.mail.outbox import daily_cap, holds, recipients
from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import Hold, Message, Priority, Recipient, Tally
from splendor_site.mail.outbox.queue import RENDERERS, enqueue_many
from tests.support.games import person, start_game
from tests.support.replying import report
from tests.support.smtp import LoginPostbox

pytestmark = pytest.mark.usefixtures("db", "relay")

NXDOMAIN = "DNS Error: DNS type 'mx' lookup of exmaple.org responded with code NXDOMAIN"
FULL = "552 5.2.2 Mailbox full"


@pytest.fixture(autouse=True)
def later(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def wait(**length):
        time_machine.shift(timedelta(**length))
        deliver_due()

    return wait


def is_paused(user):
    return not recipients.of(user.email).is_reachable


@pytest.mark.parametrize("reply", ["451 Not now", "554 5.7.1 Blocked", "421 Closing", "550 No"])
def test_one_recipient_never_holds_the_queue(relay, later, ada, ben, reply):
    relay.refusals[ada.email] = reply
    start_game(ada, ben)
    later(hours=0)
    later(hours=3)
    for _ in range(3):
        start_game(ben, ada)
    later(hours=0)
    later(hours=1)
    assert (len(relay.to(ben.email)), holds.current(), is_paused(ada)) == (3, None, False)


def test_two_dead_addresses_are_blamed_once_the_alert_to_staff_gets_through(
    relay, later, ada, ben, staff
):
    for player, other in [(ada, ben), (ben, ada)]:
        relay.refusals[player.email] = f"550 5.1.1 <{player.email}>: No such user"
        start_game(player, other)
    later(seconds=0)
    assert (is_paused(ada), is_paused(ben), Hold.objects.count()) == (True, True, 0)
    assert len(relay.to(staff.email, "not being delivered")) == 1


@pytest.mark.parametrize("reply", ["554 Transaction failed", "550 5.1.1 No such user"])
def test_a_new_refusal_for_everyone_is_the_sites_also_for_mail_that_was_failing_before(
    relay, later, ada, ben, cleo, staff, reply
):
    relay.refusals = {ada.email: "451 Greylisted", ben.email: "451 Too fast"}
    for player, other in [(ada, ben), (ben, ada), (cleo, ada)]:
        start_game(player, other)
    later(seconds=0)
    assert (len(relay.to(cleo.email)), holds.current()) == (1, None)
    relay.refusals, relay.verdict = {}, reply
    later(minutes=1)
    assert (holds.current().reason, is_paused(ada), is_paused(ben)) == (reply, False, False)


def test_a_relay_that_calls_every_invited_address_dead_gets_none_of_them_paused(relay, later, ada):
    relay.verdict = "550 5.1.1 No such user"
    lobby.propose(ada, [ada.email, "new@example.org", "newer@example.org"], Terms())
    later(seconds=0)
    assert (holds.current().kind, Recipient.objects.exclude(bounced_at=None).count()) == (
        "refused",
        0,
    )


def test_dead_addresses_that_a_visitor_types_hold_nothing(relay, later, settings, client, staff):
    settings.SIGN_UP = "open"
    for address in ("one@example.org", "two@example.org"):
        relay.refusals[address] = "550 5.1.1 No such user"
        client.post("/sign-in/", {"email": address})
    later(seconds=0)
    assert (Hold.objects.count(), relay.mail) == (0, [])


def test_retries_run_out_after_five_days_on_which_other_mail_got_through(
    relay, later, ada, ben, staff
):
    relay.refusals[ada.email] = "550 Zut alors"
    start_game(ada, ben, turn_seconds=3600)
    paused = []
    for _ in range(14):
        later(hours=12)
        paused.append(is_paused(ada))
    assert paused == [False] * 10 + [True] * 4  # The daily alert to staff is that other mail.


@pytest.fixture
def send(monkeypatch):
    """Send an email that belongs to no game, so that no reminder follows it."""
    monkeypatch.setitem(RENDERERS, "note", lambda to: Mail("A note", "Hello", to=[to]))

    def send_to(user):
        ids = {"to": user.email}
        message = Message.objects.create(kind="note", ids=ids, priority=Priority.TURN)
        deliver_due()
        return message

    return send_to


@pytest.fixture
def bad_days(relay, later, send, ada, ben):
    """For each reply, let an email to Ben through, and then refuse Ada's with that reply."""

    def refuse_with(replies):
        for reply in replies:
            later(hours=12)
            send(ben)
            relay.refusals[ada.email] = reply
            later(hours=12)

    return refuse_with


@pytest.mark.parametrize(
    ("reply", "days"),
    [(FULL, 4), (FULL, 13), ("550 Zut alors", 4), ("451 Queue file write error", 6)],
)
def test_a_fault_of_the_site_does_not_pause_an_address_that_was_already_failing(
    relay, later, send, bad_days, ada, ben, reply, days
):
    relay.refusals[ada.email] = reply
    message = send(ada)
    bad_days([reply] * days)
    later(hours=12)
    send(ben)
    relay.refusals, relay.verdict = {}, "553 5.4.4 Unwanted"
    for _ in range(6):
        later(hours=12)
    message.refresh_from_db()
    assert (message.bad_days, is_paused(ada)) == (days + 1, False)


def test_a_bounce_in_new_words_does_not_pause_an_address_whose_mailbox_was_full(
    relay, later, send, ada, ben
):
    message = send(ada)
    for status, said in [("5.2.2", FULL)] * 5 + [("5.0.0", "553 Unwanted")]:
        bounce = report(relay.to(ada.email)[-1]["Message-ID"], status, said, ada.email)
        inbox.receive(bounce)
        message.refresh_from_db()
        later(minutes=1)
        send(ben)
        later(days=1)
    assert (message.bad_days, message.error[:3], is_paused(ada)) == (5, "553", False)


@pytest.mark.parametrize(
    "replies",
    [
        pytest.param([FULL] * 14, id="full"),
        pytest.param([FULL] * 6 + ["550 Zut alors"] * 6, id="full, then unclear"),
        pytest.param(["550 Zut alors", "550 Nein"] * 7 + ["550 Njet"], id="new words each day"),
    ],
)
def test_an_address_that_keeps_failing_is_paused_on_the_last_bad_day(
    relay, send, bad_days, ada, replies
):
    relay.refusals[ada.email] = FULL
    send(ada)
    bad_days(replies[:-1])
    assert not is_paused(ada)
    bad_days(replies[-1:])
    assert is_paused(ada)


@pytest.mark.full
def test_a_provider_that_turns_several_players_away_gets_none_of_them_blamed(
    relay, later, ada, ben, cleo
):
    for player in (ada, ben):
        relay.refusals[player.email] = "550 Zut alors"
        start_game(player, cleo)
    for _ in range(20):
        start_game(cleo, ada)
        later(days=1)
        later(minutes=1)
    assert (is_paused(ada), is_paused(ben), len(relay.to(cleo.email))) == (False, False, 20)


def test_a_mistyped_domain_is_sent_once_flagged_and_counted(relay, later, game, ada):
    later(seconds=0)
    inbox.receive(report(relay.mail[0]["Message-ID"], "4.0.0", NXDOMAIN))
    later(days=0.9)
    assert (len(relay.mail), is_paused(ada), Tally.objects.get().count) == (1, True, 1)


def test_a_bounce_that_is_read_twice_counts_once(relay, later, game):
    later(seconds=0)
    bounce = report(relay.mail[0]["Message-ID"], "4.0.0", "Timed out")
    for _ in range(3):
        inbox.receive(bounce)
        later(hours=1)
    assert len(relay.mail) == 2


@pytest.mark.full
def test_mail_that_keeps_coming_back_is_probed_slowly_until_a_probe_stays_away(
    relay, later, ada, staff
):
    for number in range(30):
        start_game(person(f"P{number}"), ada)
    later(seconds=0)
    read = 0
    for _ in range(60):
        for mail in relay.mail[read:]:
            inbox.receive(report(mail["Message-ID"], "5.0.0", "554 Zut alors", mail["To"]))
        read = len(relay.mail)
        later(seconds=3 if read <= 30 else 600)
    assert (holds.current().kind, len(relay.mail) < 30 + 30) == ("returned", True)
    later(minutes=30)
    later(minutes=3)
    assert (holds.current(), Message.objects.pending().count()) == (None, 0)


def test_a_wrong_password_is_tried_less_and_less_often(settings, later, game):
    server = LoginPostbox("site", "right", hand_on=[].append).start()
    settings.EMAIL_PORT = server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "wrong"
    for _ in range(180):
        later(seconds=20)
    assert (holds.current().kind, Message.objects.get().attempts) == ("login", 9)
    settings.EMAIL_HOST_PASSWORD = "right"
    holds.try_now()
    later(seconds=0)
    server.stop()
    assert (holds.current(), Message.objects.get().state) == (None, "sent")


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        to = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["to"][0]
        status = self.server.refusals.get(to, 200)
        self.server.taken += [to] * (status == 200)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(b'{"id": "1"}' if status == 200 else b'{"message": "No"}')


@pytest.mark.parametrize("status", [400, 500])
def test_one_mail_that_a_providers_api_refuses_holds_no_other(settings, later, ada, ben, status):
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        server.refusals, server.taken = {ada.email: status}, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings.EMAIL_BACKEND = "anymail.backends.resend.EmailBackend"
        url = f"http://127.0.0.1:{server.server_port}/"
        settings.ANYMAIL = {"RESEND_API_KEY": "key", "RESEND_API_URL": url}
        start_game(ada, ben)
        start_game(ben, ada)
        later(seconds=0)
        later(days=30)
        server.shutdown()
    assert (server.taken, holds.current()) == ([ben.email], None)


def test_a_flood_of_typed_addresses_takes_only_its_share_of_the_cap(
    relay, later, settings, client, ada, ben
):
    settings.MAIL_PER_DAY, settings.SIGN_UP = 30, "open"
    for number in range(40):
        client.post("/sign-in/", {"email": f"stranger{number}@example.org"})
    later(seconds=0)
    assert (len(relay.mail), daily_cap.holds_turn_mail()) == (3, False)
    assert "yours may not come" in client.get("/sign-in/code/").text
    start_game(ada, ben)
    client.post("/sign-in/", {"email": ben.email})
    later(seconds=0)
    assert [mail["To"] for mail in relay.mail[3:]] == [ben.email, ada.email]


def test_email_that_is_held_back_does_not_keep_a_fault_from_being_shown(
    relay, later, ada, ben, cleo
):
    tomorrow = timezone.now() + timedelta(days=1)
    each = [(cleo.pk, {"user": cleo.pk})]
    enqueue_many(GameMail.MERGED, Priority.TURN, each, held_until={cleo.pk: tomorrow})
    for player, other in [(ada, ben), (ben, ada)]:
        relay.refusals[player.email] = "451 Internal error"
        start_game(player, other)
    for seconds in (0, 5, 30):
        later(seconds=seconds)
    assert holds.current()

import email
import email.policy
import re

import pytest
from bs4 import BeautifulSoup
from django.core import mail as sent

from splendor_site.accounts.services import people
from tests.support.games import play, play_out, start_game
from tests.support.rest import OTHER_TAKE, TAKE, create, send, url


def html_of(mail):
    [(html, kind)] = mail.alternatives
    assert kind == "text/html"
    return BeautifulSoup(html, "html.parser")


def first_links(mail):
    return re.search(r"https?://\S+", mail.body)[0], html_of(mail).select_one("a")["href"]


def test_turn_one_mails_the_first_player_with_their_link_first_in_both_parts(game, ada, deliver):
    [mail] = deliver()
    assert mail.to == [ada.email]
    assert first_links(mail) == (game.seat_at(0).link, ada.link.to(game))
    assert game.seat_at(0).link.startswith("http://testserver/play/")
    assert mail.extra_headers["Auto-Submitted"] == "auto-generated"


def test_a_move_mails_the_next_player_but_not_from_the_request(api, game, ada, ben, deliver):
    send(api(ada), game, 1, TAKE)
    assert sent.outbox == []
    assert [mail.to for mail in deliver()] == [[ben.email]]
    assert deliver() == []


def test_both_parts_tell_the_news_the_market_and_the_local_deadline(game, ben, deliver):
    ben.time_zone = "Asia/Tokyo"
    ben.save()
    game = play(game, TAKE)
    [mail] = deliver()
    deadline = f"{game.deadline.astimezone(ben.zone):%H:%M} JST"
    market = [str(card.id) for row in game.position().market for card in row]
    for text in (mail.body, " ".join(html_of(mail).get_text(" ").split())):
        assert [fact for fact in ["Ada took", deadline, *market] if fact not in text] == []


def test_subjects_name_the_opponents_and_the_round(ada, ben, cleo, deliver):
    game = start_game(ada, ben, cleo)
    [first] = deliver()
    play(game, TAKE, OTHER_TAKE, "reserve deck 1")
    [fourth] = deliver()
    assert all(fact in first.subject for fact in ("Ben", "Cleo", "round 1"))
    assert "round 2" in fourth.subject


@pytest.mark.full
def test_every_seat_gets_the_result_even_one_that_left(api, ada, ben, cleo, deliver):
    game = start_game(ada, ben, cleo)
    api(cleo).post(url(game, "resign"))
    game = play_out(game)
    mails = {mail.to[0]: mail for mail in deliver()}
    [winner] = game.position().outcome.winners
    assert len(mails) == 3
    for seat in game.seats.all():
        mail = mails[seat.player.email]
        assert first_links(mail) == (seat.link, seat.link)
        assert ("You won" in mail.subject) == (seat.index == winner)


def test_a_switched_off_account_gets_no_mail(game, ada, deliver):
    ada.is_active = False
    ada.save()
    assert deliver() == []


def test_the_host_is_told_of_a_decline(api, ada, ben, deliver):
    api(ben).post(url(create(api(ada), ada, ben).json()["id"], "decline"))
    [mail] = deliver()
    assert mail.to == [ada.email]
    assert "declined" in mail.body


@pytest.mark.parametrize(
    "name",
    [
        "Eve\r\nBcc: eve@example.org",
        "=?utf-8?q?Eve=0D=0ABcc=3A_eve?=",
        "Eve\u2028Bcc: eve\x85",
        "Eve <script>alert(1)</script>",
        "Eve {name} {0} %(game)s {{ link }}",
        "Eve " + "宝石💎" * 25,
    ],
    ids=["newline", "encoded word", "separators", "markup", "placeholders", "long"],
)
def test_a_hostile_name_is_only_text_in_headers_and_html(api, ada, ben, deliver, name):
    people.rename(ada, name)
    create(api(ada), ada, ben)
    game = play(start_game(ada, ben), TAKE)
    mails = deliver()
    api(ben).post(url(game, "resign"))
    mails = [mail for mail in mails + deliver() if mail.to == [ben.email]]
    assert len(mails) == 3
    for mail in mails:
        parsed = email.message_from_bytes(mail.message().as_bytes(), policy=email.policy.default)
        assert "Bcc" not in parsed
        assert "Eve" in parsed["Subject"]
        assert len(parsed["Subject"].splitlines()) == 1
        assert html_of(mail).select("script") == []

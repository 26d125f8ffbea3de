"""Replies that are not written by the book, from the mail that asked to the answer."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from games import rules
from games.lobby import services as lobby
from games.models import Terms
from splendor_site.accounts.services import people
from splendor_site.mail.outbox import recipients
from tests.integration.games.replies.test_replies import MOVE, confirmation_link, moves
from tests.support.games import fresh, start_game
from tests.support.smtp import text_of

TAGGED, ALIAS = "cleo+splendor@example.org", "cleo@example.org"


def shown(mail, selector):
    soup = BeautifulSoup(mail.get_body("html").get_content(), "html.parser")
    return [each.text.split() for each in soup.select(selector)]


def test_a_card_is_typed_back_as_the_mail_prints_it(game, turn_mail, reply):
    [number] = shown(turn_mail, ".number")[0]
    reply(turn_mail, f"reserve {number}")
    assert (number[0], moves(game)) == ("#", [f"reserve {number[1:]}"])


def test_colours_are_typed_back_as_the_mail_prints_them(game, turn_mail):
    market = [card for row in reversed(game.position().market) for card in row]
    for card, (*cost, _number) in zip(market, shown(turn_mail, ".face"), strict=True):
        assert rules.read_move(f"buy {card.id} pay {' '.join(cost)}").pay[:5] == card.cost[:5]


@pytest.mark.parametrize("way", ["yes", "tap"])
def test_a_probable_move_is_asked_about(game, turn_mail, reply, client, way):
    question = reply(turn_mail, "whte, blue & gren")
    assert (f'Did you mean "{MOVE}"?' in text_of(question), moves(game)) == (True, [])
    reply(question, "Yes please!") if way == "yes" else client.post(confirmation_link(question))
    assert moves(game) == [MOVE]


def test_a_number_alone_is_the_move_that_is_legal(game, turn_mail, reply):
    card = game.position().market[0][0].id
    assert f'Did you mean "reserve {card}"?' in text_of(reply(turn_mail, str(card)))


@pytest.mark.parametrize(
    "text", ["No", "Yes, but black instead", "yes\nactually no", "yes if I can"]
)
def test_anything_short_of_a_yes_plays_nothing(game, turn_mail, reply, text):
    assert reply(reply(turn_mail, "white blue green"), text)
    assert moves(game) == []


def test_a_yes_to_no_question_plays_nothing(game, turn_mail, reply):
    assert "no move" in text_of(reply(turn_mail, "Yes"))


def test_a_move_and_a_holiday_go_together_and_the_day_is_said_back(game, ada, turn_mail, reply):
    day = timezone.localdate() + timedelta(days=9)
    answer = reply(turn_mail, f"{MOVE}\nI'm away till the {day.day}th")
    assert f"Your last day away is {day:%A} {day.day} {day:%B}." in text_of(answer)
    ada.refresh_from_db()
    assert (moves(game), len(ada.holidays)) == ([MOVE], 1)


@pytest.mark.parametrize(
    "days", ["4-10 {0:%B}", "4 to 10 {0:%B}", "{0:%b} 4-10", "4th {0:%b} - 10th {0:%b}"]
)
def test_a_range_of_days_is_booked(game, ada, turn_mail, reply, days):
    month = timezone.localdate() + timedelta(days=70)
    reply(turn_mail, f"{MOVE}\nI'm away {days.format(month)}")
    ada.refresh_from_db()
    ((start, end),) = ada.holidays
    assert (start.date(), end.date()) == (month.replace(day=4), month.replace(day=11))


def test_one_day_is_booked_and_a_refusal_says_the_day(ada, turn_mail, reply):
    day = timezone.localdate() + timedelta(days=1)
    assert f"last day away is {day:%A}" in text_of(reply(turn_mail, "I'm away tomorrow"))
    day += timedelta(days=200)
    said = text_of(reply(turn_mail, f"away until {day:%d %B}"))
    assert f"We read its last day as {day.day} {day:%B %Y}." in " ".join(said.split())


def test_a_used_link_asks_for_nothing(turn_mail, reply, client):
    client.post(link := confirmation_link(reply(turn_mail, "whte, blue & gren")))
    assert "nothing to confirm" in client.get(link).text


def test_an_order_below_a_signature_is_named_even_without_receipts(game, ada, turn_mail, reply):
    people.change(ada, wants_receipts=False)
    answer = reply(turn_mail, f"{MOVE}\n\nAda Lovelace\nStop")
    assert "We ignored “Stop”" in text_of(answer)
    assert (moves(game), recipients.known(ada.email).stopped_at) == ([MOVE], None)


@pytest.fixture
def tagged(db, ben, sent):
    """A player's turn mail, which went to an address with a tag."""
    start_game(people.account_for(TAGGED), ben)
    return sent()[0]


@pytest.mark.parametrize("way", ["yes", "tap"])
def test_an_alias_accepts_once_the_invited_address_agrees(ada, sent, reply, client, way):
    game = lobby.propose(ada, [ada.email, TAGGED], Terms())
    [invitation] = sent()
    question = reply(invitation, "I accept", From=ALIAS)
    assert (question["To"], fresh(game).is_waiting) == (TAGGED, True)
    if way == "yes":
        assert "You have accepted" in text_of(reply(question, "yes", From=ALIAS))
    else:
        assert all(
            "You have accepted" in client.post(confirmation_link(question)).text for _ in range(2)
        )
    assert fresh(game).is_active
    assert people.owner_of(ALIAS) == people.owner_of(TAGGED)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("away for a week", "last day away"),
        ("help", "email you the answer"),
        ("stop", "not email you again"),
        (MOVE, "1 white"),
    ],
)
def test_an_alias_is_added_by_confirming_any_order(tagged, reply, client, text, said):
    question = reply(tagged, text, From=ALIAS)
    assert (question["To"], people.owner_of(ALIAS)) == (TAGGED, None)
    assert said in client.post(confirmation_link(question)).text
    assert people.owner_of(ALIAS) == people.owner_of(TAGGED)


def test_confirming_gives_nobody_elses_address_away(tagged, reply, client):
    question = reply(tagged, "away for a week", From="dev@example.org")
    reply(question, "yes", From="dev@example.org")
    assert people.owner_of(TAGGED).holidays == []
    client.post(confirmation_link(question))
    assert (len(people.owner_of(TAGGED).holidays), people.owner_of("dev@example.org")) == (1, None)

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Game
from games.replies import inbox
from splendor_site.accounts.services import people
from splendor_site.mail.outbox import recipients
from tests.support.games import fresh, play
from tests.support.replying import reply_to
from tests.support.smtp import text_of

MOVE = "take white blue green"


def moves(game):
    return list(game.log.values_list("move", flat=True))


def confirmation_link(mail):
    return re.search(r"http://testserver(/\S*confirm\S+)", text_of(mail))[1]


def test_a_move_is_played_and_confirmed_in_the_same_thread(game, turn_mail, reply):
    answer = reply(turn_mail, f"Hi!\n\n{MOVE.title()}.\n\nAda")
    assert list(game.log.values_list("move", "via")) == [(MOVE, "mail")]
    assert answer["Subject"] == f"Re: {turn_mail['Subject']}"
    assert turn_mail["Message-ID"] in answer["References"]
    assert answer["Auto-Submitted"] == "auto-replied"
    assert "1 white, 1 blue" in text_of(answer)


def test_confirmations_can_be_turned_off_but_refusals_still_come(game, ada, turn_mail, reply):
    people.change(ada, wants_receipts=False)
    assert reply(turn_mail, "buy 999")
    assert reply(turn_mail, MOVE) is None
    assert moves(game) == [MOVE]


def test_the_reply_address_is_short_enough(turn_mail):
    assert len(turn_mail["Reply-To"].partition("@")[0]) <= 64


@pytest.mark.parametrize("header", ["To", "Cc", "Delivered_To"])
def test_the_token_counts_in_any_recipient_header_and_in_capitals(game, turn_mail, reply, header):
    headers = {"To": "friend@example.org", "References": None, "In_Reply_To": None}
    reply(turn_mail, MOVE, **headers | {header: turn_mail["Reply-To"].upper()})
    assert moves(game) == [MOVE]


def test_without_plus_addressing_the_thread_carries_the_token(settings, game, sent, reply):
    settings.REPLY_TOKENS_IN = "references"
    [mail] = sent()
    assert mail["Reply-To"] == "play@example.org"
    reply(mail, MOVE)
    assert moves(game) == [MOVE]


def test_a_forged_token_gets_no_answer(game, turn_mail, reply):
    forged = turn_mail["Reply-To"].replace("-1-", "-3-")
    assert reply(turn_mail, MOVE, To=forged) is None
    assert moves(game) == []


def test_a_reply_to_an_older_turn_gets_the_board_and_that_can_be_answered(game, turn_mail, reply):
    play(game, MOVE, MOVE)
    answer = reply(turn_mail, "take red red")
    assert "It is now round 2" in text_of(answer)
    assert "BANK" in text_of(answer)
    assert len(moves(game)) == 2
    reply(answer, "take red red")
    assert moves(game)[2:] == ["take red red"]


def test_a_message_delivered_twice_plays_once_and_is_answered_once(game, ada, turn_mail, sent):
    raw = bytes(reply_to(turn_mail, MOVE))
    assert inbox.receive(raw)
    assert inbox.receive(b"Received: by another server\n" + raw)
    assert moves(game) == [MOVE]
    assert [mail["To"] for mail in sent()].count(ada.email) == 1


def test_a_stranger_hears_nothing_and_the_player_may_confirm(game, ada, turn_mail, reply, client):
    answer = reply(turn_mail, MOVE, From="other@example.net")
    assert answer["To"] == ada.email
    assert client.get(confirmation_link(answer)).status_code == 200
    assert moves(game) == []
    client.post(confirmation_link(answer))
    client.post(confirmation_link(answer))
    assert moves(game) == [MOVE]


@pytest.mark.parametrize("text", ["resign", "stop", "board", "say: hello"])
def test_a_stranger_can_do_nothing_else(game, ada, turn_mail, reply, text):
    assert reply(turn_mail, text, From="other@example.net")["To"] == ada.email
    assert reply(turn_mail, "Nice game", From="other@example.net") is None
    assert (game.remarks.count(), recipients.known(ada.email).stopped_at) == (0, None)
    assert fresh(game).is_active


def test_a_second_verified_address_plays(game, ada, turn_mail, reply):
    ada.addresses.create(email="ada@example.net")
    assert reply(turn_mail, MOVE, From="Ada <ADA@example.net>")["To"] == "ada@example.net"
    assert moves(game) == [MOVE]


def test_a_player_can_choose_to_confirm_each_move(game, ada, turn_mail, reply):
    people.change(ada, confirms_moves=True)
    question = reply(turn_mail, MOVE)
    assert moves(game) == []
    reply(question, "confirm")
    assert moves(game) == [MOVE]


def test_resigning_needs_a_confirmation(game, turn_mail, reply):
    question = reply(turn_mail, "resign")
    assert fresh(game).is_active
    reply(question, "confirm")
    assert fresh(game).is_finished


@pytest.mark.parametrize("text", ["take red red red", "buy 999", "Hello?", f"{MOVE}\ntake red red"])
def test_a_refusal_suggests_a_move_that_works_in_answer_to_it(game, turn_mail, reply, text):
    refusal = reply(turn_mail, text)
    assert moves(game) == []
    reply(refusal, re.search(r'You could play "(.+?)"', text_of(refusal))[1])
    assert len(moves(game)) == 1


def test_refusals_stop_at_ten_an_hour_and_moves_do_not(game, turn_mail, reply):
    assert sum(reply(turn_mail, "buy 999") is not None for _ in range(12)) == 10
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert reply(turn_mail, "buy 999")
    assert reply(turn_mail, MOVE)
    assert moves(game) == [MOVE]


def test_a_machine_plays_nothing_and_gets_no_answer(game, turn_mail, reply):
    assert reply(turn_mail, MOVE, Auto_Submitted="auto-replied") is None
    assert moves(game) == []


def test_talk_goes_with_a_move_and_cannot_play_for_the_next_player(game, turn_mail, sent, reply):
    inbox.receive(bytes(reply_to(turn_mail, f"{MOVE}\nsay: take red red")))
    [bens] = [mail for mail in sent() if mail["To"] == "ben@example.org"]
    assert "take red red" in text_of(bens)
    unprefixed = reply_to(bens, "")
    unprefixed.set_content("Hm.\n\n" + text_of(bens).replace('"', "\n"))
    inbox.receive(bytes(unprefixed))
    assert moves(game) == [MOVE]


def test_help_and_board_work_from_any_mail_of_the_game(game, turn_mail, reply):
    receipt = reply(turn_mail, MOVE)
    assert "BANK" in text_of(reply(receipt, "board"))
    assert "All commands" in text_of(reply(receipt, "help"))


@pytest.mark.parametrize(
    ("word", "status"), [("Accept", "active"), ("decline", "cancelled"), ("Maybe", "waiting")]
)
def test_an_invitation_is_answered_by_reply(api, ada, sent, reply, word, status):
    api(ada).post("/api/v1/games/", {"players": [ada.email, "new@example.org"]})
    [invitation] = sent()
    question = reply(invitation, word, From="other@example.net")
    assert (question and question["To"]) == (None if word == "Maybe" else "new@example.org")
    assert Game.objects.get().is_waiting
    assert reply(invitation, word)["To"] == "new@example.org"
    assert Game.objects.get().status == status


@pytest.mark.full
def test_an_unmarked_autoresponder_gets_ten_answers_a_day_and_silences_no_real_refusal(
    turn_mail, reply, time_machine
):
    time_machine.move_to(turn_mail["Date"].datetime + timedelta(minutes=1), tick=False)
    answers = []
    for _ in range(40):
        answers.append(reply(turn_mail, "Thank you for writing. I read my mail now and then."))
        time_machine.shift(timedelta(minutes=7))
    assert len(list(filter(None, answers))) == 10
    assert reply(turn_mail, "take gold")


def test_the_token_comes_back_when_a_provider_replaces_the_message_id(settings, game, sent, reply):
    settings.REPLY_TOKENS_IN = "references"
    [mail] = sent()
    mail.replace_header("Message-ID", "<0102abc@provider.example>")
    reply(mail, "take red red")
    assert fresh(game).turn == 2

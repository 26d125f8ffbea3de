"""Real threads, each with its own connection, on whichever database the tests are given."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email import message_from_bytes
from email.policy import default
from functools import partial

import pytest
from django.core import mail
from django.db import connection
from django.utils import timezone

from games import selectors
from games.clocks import timeouts
from games.replies import inbox
from splendor_site.mail.outbox.models import Message
from tests.support.games import fresh, play, run_down, start_game
from tests.support.replying import reply_to
from tests.support.rest import OTHER_TAKE, TAKE, create, log, send, url

pytestmark = pytest.mark.django_db(transaction=True)


def together(*jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        try:
            barrier.wait(60)
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def statuses(responses):
    return Counter(response.status_code for response in responses)


@pytest.mark.full
def test_of_32_different_moves_for_one_turn_exactly_one_is_played(api, game, ada):
    play(game, TAKE, "reserve deck 1", OTHER_TAKE, "reserve deck 1", TAKE, "reserve deck 1")
    moves = api(ada).get(url(game, "legal-moves")).json()["moves"][:32]
    responses = together(*(partial(send, api(ada), game, 7, move) for move in moves))
    assert statuses(responses) == {201: 1, 409: 31}
    winner = next(move for move, r in zip(moves, responses, strict=True) if r.status_code == 201)
    assert log(game)[6:] == [(winner, "api")]
    assert selectors.discrepancy(fresh(game)) is None
    assert Message.objects.filter(kind="turn", ids__turn=8).count() == 1
    assert mail.outbox == []


def test_copies_of_one_move_are_played_once_and_all_succeed(api, game, ada):
    responses = together(*(partial(send, api(ada), game, 1, TAKE) for _ in range(8)))
    assert statuses(responses) == {201: 1, 200: 7}
    assert log(game) == [(TAKE, "api")]


@pytest.mark.full
@pytest.mark.parametrize("on_timeout", ["forfeit", "autoplay"])
def test_two_sweeps_fire_each_deadline_once(ada, ben, cleo, on_timeout, time_machine, caplog):
    time_machine.move_to(timezone.now(), tick=False)
    games = [start_game(ada, ben, cleo, on_timeout=on_timeout) for _ in range(5)]
    run_down(time_machine, games[-1])
    together(timeouts.sweep, timeouts.sweep)
    assert [[via for _, via in log(game)] for game in games] == [["timeout"]] * 5
    assert "Could not enforce" not in caplog.text


@pytest.mark.full
@pytest.mark.parametrize("on_timeout", ["forfeit", "autoplay"])
def test_a_move_racing_its_deadline_is_played_or_refused(api, ada, ben, on_timeout, time_machine):
    for _ in range(5):
        game = start_game(ada, ben, on_timeout=on_timeout)
        run_down(time_machine, game)
        response, _ = together(partial(send, api(ada), game, 1, "reserve deck 3"), timeouts.sweep)
        [(_, via)] = log(game)
        assert (response.status_code, via) in {(201, "api"), (409, "timeout")}
        api(ben).post(url(game, "resign"))


def test_guests_accepting_at_once_start_the_game_once(api, ada, ben, cleo):
    game = create(api(ada), ada, ben, cleo).json()["id"]
    responses = together(
        *(partial(api(user).post, url(game, "accept")) for user in [ben, cleo] * 2)
    )
    assert statuses(responses) == {200: 4}
    assert fresh(game).is_active
    assert Message.objects.filter(kind="turn").count() == 1


def test_both_players_resigning_at_once_leaves_one_winner(api, game, ada, ben):
    responses = together(*(partial(api(user).post, url(game, "resign")) for user in (ada, ben)))
    assert statuses(responses) == {200: 1, 409: 1}
    assert Message.objects.filter(kind="result").count() == 2


@pytest.mark.full
def test_replies_that_book_holidays_at_once_do_not_deadlock(ada, ben, settings, deliver):
    settings.REPLY_ADDRESS = "play@example.org"
    games = [start_game(*pair) for pair in [(ada, ben), (ben, ada)] * 3]
    sent = [message_from_bytes(each.message().as_bytes(), policy=default) for each in deliver()]
    for days in (5, 6, 7):
        away = f"away until {timezone.localdate() + timedelta(days=days)}"
        together(*(partial(inbox.receive, bytes(reply_to(each, away))) for each in sent))
    assert all(fresh(game).deadline > game.deadline + timedelta(days=6) for game in games)

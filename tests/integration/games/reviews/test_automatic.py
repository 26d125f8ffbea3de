"""A league's games are reviewed by themselves, behind all others and within a daily budget."""

from datetime import timedelta
from unittest import mock

import pytest

from games.lobby import services as lobby
from games.models import EngineFault, Review, ReviewDay, Via
from games.reviews import automatic
from tests.support.games import play, start_game
from tests.support.rest import TAKE
from tests.support.reviews import make_automatic, make_quickly


@pytest.fixture
def ended(ada, ben, settings):
    """Makes a league's game, which ends after one move."""
    settings.REVIEW_SECONDS_PER_DAY = 15

    def made(league=1):
        game = play(start_game(ada, ben, of_league=league), TAKE)
        lobby.resign(game.seat_at(1), Via.API)
        return game

    return made


def ready():
    return set(Review.objects.filter(status="ready").values_list("game", flat=True))


def test_only_a_leagues_games_are_queued_and_only_while_it_is_on(ended, settings):
    game = ended()
    ended(league=None)
    settings.REVIEW_SECONDS_PER_DAY = 0
    ended()
    make_automatic()
    assert list(Review.objects.values_list("game", "status")) == [(game.pk, "waiting")]


def test_the_latest_come_first_and_the_rest_wait_for_the_next_days_budget(ended, clock):
    oldest, *latest = (ended().pk for _ in range(3))
    make_automatic(cpu_seconds=10)
    assert (ready(), ReviewDay.objects.get().cpu_seconds) == (set(latest), 20)
    clock.shift(timedelta(days=1))
    make_automatic()
    assert ready() == {oldest, *latest}


def test_asking_moves_one_up_and_takes_nothing_from_the_budget(ended, api, ada, client):
    asked, other = ended(), ended()
    assert "Review this game" in client.get(f"{asked.seat_at(0).link}review/").text
    url = f"/api/v1/games/{asked.pk}/review/"
    assert [api(ada).post(url).status_code for _ in range(2)] == [202, 200]
    make_automatic()
    assert ready() == set()
    make_quickly()
    assert (ready(), ReviewDay.objects.count()) == ({asked.pk}, 0)
    make_automatic()
    assert ready() == {asked.pk, other.pk}


def test_a_failure_is_paid_for_and_leaves_the_master_bot_alone(ended, clock):
    ended()
    with mock.patch("games.bots.child_process.run_in_background", side_effect=OSError):
        for _ in range(Review.MOST_TRIES):
            automatic.queue.drain()
            clock.shift(automatic.queue.lease)
    assert (Review.objects.get().status, EngineFault.objects.count()) == ("failed", 0)
    assert ReviewDay.objects.earliest("day").cpu_seconds > 0

"""The prepared statements against the ORM that they stand in for."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Game, Seat
from games.play import loading
from splendor_site.core.statements import increment, insert, update
from splendor_site.mail.outbox.models import Message, Tally
from tests.support.games import play, sensible_move, start_game


def fields(row):
    return {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}


def whole(game, seats):
    return [fields(game), fields(game.terms), [(fields(s), fields(s.player)) for s in seats]]


def test_a_game_is_loaded_as_the_orm_loads_it(game, django_assert_num_queries):
    play(game, sensible_move(game))
    seats = list(Seat.objects.filter(game=game).order_by("index"))
    expected = whole(Game.objects.get(pk=game.pk), seats)
    with transaction.atomic(), django_assert_num_queries(4):
        for loaded in (loading.locked(game.pk), loading.with_seat(seats[1].pk)):
            assert whole(loaded, loaded.lineup) == expected


def test_a_game_that_is_gone_raises_as_in_the_orm(db):
    with pytest.raises(Game.DoesNotExist):
        loading.with_seat(404)


def test_only_the_games_in_which_it_is_their_turn_wait_for_a_player(ada, ben):
    first, _bens, second = start_game(ada, ben), start_game(ben, ada), start_game(ada, ben)
    assert loading.waiting_for(ada.pk) == [first, second]


def test_an_inserted_row_is_what_the_orm_would_store(db):
    now = timezone.now()
    given = {"kind": "turn", "ids": {"text": "%s 'ü"}, "priority": 1, "due_at": now}
    row = Message(**given)
    assert insert(row) == 1
    assert fields(stored := Message.objects.get()) == fields(row) | {"id": stored.pk}


def test_a_write_yields_to_whoever_was_first(db):
    now = timezone.now()
    row = Tally.objects.create(minute=now, count=1)
    assert insert(Tally(minute=now, count=9), unless_taken=True) == 0
    assert increment(Tally, "count", minute=now)
    assert not increment(Tally, "count", minute=now + timedelta(minutes=1))
    row.count = 7
    assert not update(row, "count", count=1)
    assert Tally.objects.get().count == 2
    assert update(row, "count", count=2)
    assert Tally.objects.get().count == 7

from games import selectors
from games.lobby import services as lobby
from games.models import Game, Via
from games.play import bot_turns, seats
from games.presenting import move_descriptions
from games.reviews import playing_on
from tests.support.games import fresh, play, start_game


def authors(game, you=None):
    game = fresh(game)
    seen = selectors.sight(game, None if you is None else game.seat_at(you))
    return [line.name for line in move_descriptions.tell(seen, game.log.all())]


def test_inherited_moves_name_who_made_them_also_in_a_copy_of_a_copy(finished):
    game = playing_on.start(finished.seat_at(0), 2, "a client").game
    assert (authors(game), authors(game, 0)) == (["Ada", "Ben"], ["You", "Ben"])
    lobby.resign(game.seat_at(0), Via.API)
    again = playing_on.start(fresh(game).seat_at(0), 2, "a client").game
    assert authors(again) == ["Ada", "Ben"]


def test_the_master_is_named_for_what_it_does_after_the_inherited_moves(finished):
    game = playing_on.start(finished.seat_at(0), 2, "a client").game
    lobby.resign(game.seat_at(1), Via.API)
    assert authors(game) == ["Ada", "Ben", "Master bot"]


def test_a_public_copy_does_not_name_the_players_of_a_private_game(finished):
    game = playing_on.start(finished.seat_at(0), 2, "a client").game
    seats.allow_watching(game.seat_at(0), allowed=True)
    assert authors(game) == ["Ada", "Player 2"]


def test_moves_from_a_deleted_game_are_not_given_to_the_master(finished):
    game = playing_on.start(finished.seat_at(0), 2, "a client").game
    Game.objects.filter(pk=finished.pk).delete()
    assert authors(game) == ["Ada", "Player 2"]


def test_a_stand_ins_moves_are_the_bots_and_earlier_ones_the_players(ada, ben, cleo):
    game = play(start_game(ada, ben, cleo, stand_ins=True), "take red red")
    lobby.resign(game.seat_at(0), Via.API)
    play(game, "take blue blue", "take green green")
    bot_turns.play_waiting()
    assert authors(game) == ["Ada", "Ada", "Ben", "Cleo", "A bot playing for Ada"]
    assert authors(game, 0) == ["You", "You", "Ben", "Cleo", "A bot playing for you"]

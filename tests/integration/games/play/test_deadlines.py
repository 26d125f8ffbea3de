from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.clocks import timeouts
from games.play import bot_turns
from tests.support.games import fresh, play, run_down, run_out, sensible_move, start_game
from tests.support.rest import TAKE, log, problem, send

SECOND = timedelta(seconds=1)


def test_nothing_happens_before_the_deadline(game, time_machine):
    time_machine.move_to(game.deadline - SECOND, tick=False)
    timeouts.sweep()
    assert log(game) == []


def test_a_forfeit_ends_a_game_of_two(api, game, ada, time_machine):
    run_out(game, time_machine)
    assert log(game) == [("leave 0", "timeout")]
    assert list(fresh(game).position().outcome.winners) == [1]
    assert problem(send(api(ada), game, 1, TAKE)) == (409, "game_over")


def test_after_a_forfeit_the_others_play_on(ada, ben, cleo, deliver, time_machine):
    game = start_game(ada, ben, cleo)
    run_out(game, time_machine)
    assert (fresh(game).status, fresh(game).to_move) == ("active", 1)
    subjects = {mail.to[0]: mail.subject for mail in deliver()}
    assert set(subjects) == {ada.email, ben.email}
    assert "time ran out" in subjects[ada.email]


@pytest.mark.full
def test_autoplay_moves_three_times_in_a_row_and_then_the_seat_is_out(ada, ben, time_machine):
    game = start_game(ada, ben, on_timeout="autoplay")
    for ada_moves in (False, False, True, False, False, False):
        assert fresh(game).is_active
        play(game, sensible_move(fresh(game))) if ada_moves else run_out(game, time_machine)
        if fresh(game).is_active:
            play(game, sensible_move(fresh(game)))
    assert [via for _, via in log(game)].count("timeout") == 6
    assert log(game)[-1] == ("leave 0", "timeout")


@pytest.mark.full
def test_a_stand_in_keeps_the_games_shape_and_places_last(api, ada, ben, cleo, time_machine):
    game = start_game(ada, ben, cleo, stand_ins=True)
    run_out(game, time_machine)
    assert problem(send(api(ada), game, 1, TAKE)) == (409, "not_your_turn")
    while (game := fresh(game)).is_active:
        bot_turns.play_waiting() if game.awaits_bot else play(game, sensible_move(game))
    assert [log(game)[0], log(game)[1][1]] == [("standin 0", "timeout"), "bot"]
    assert (game.position().outcome.places[0], game.seat_at(0).name) == (3, "Ada (a bot plays on)")


def test_a_late_move_is_played_if_the_sweep_has_not_come(api, game, ada, time_machine):
    time_machine.move_to(game.deadline + SECOND)
    assert send(api(ada), game, 1, TAKE).status_code == 201
    timeouts.sweep()
    assert log(game) == [(TAKE, "api")]


def test_a_move_starts_the_next_players_clock(game, time_machine):
    time_machine.move_to(game.deadline - SECOND, tick=False)
    assert play(game, TAKE).deadline == game.deadline - SECOND + timedelta(hours=48)


def test_a_game_that_crashes_the_sweep_blocks_no_other_and_is_tried_again(ada, ben, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    broken, sound = start_game(ada, ben, on_timeout="autoplay"), start_game(ada, ben)
    run_down(time_machine, sound)
    with mock.patch("games.bots.easy", side_effect=RuntimeError):
        timeouts.sweep()
    assert (len(log(broken)), len(log(sound))) == (0, 1)
    time_machine.shift(timeouts.RETRY_AFTER_CRASH)
    timeouts.sweep()
    assert len(log(broken)) == 1

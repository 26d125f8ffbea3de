from datetime import timedelta
from unittest import mock

from games.services import deadlines
from tests.games.rest import TAKE, log, problem, send
from tests.support.games import fresh, play, start_game

SECOND = timedelta(seconds=1)


def test_nothing_happens_before_the_deadline(game, time_machine):
    time_machine.move_to(game.deadline - SECOND, tick=False)
    deadlines.sweep()
    assert log(game) == []


def test_a_forfeit_ends_a_game_of_two(api, game, ada, time_machine):
    time_machine.move_to(game.deadline, tick=False)
    deadlines.sweep()
    assert log(game) == [("leave 0", "timeout")]
    assert list(fresh(game).position().outcome.winners) == [1]
    assert problem(send(api(ada), game, 1, TAKE)) == (409, "game_over")


def test_after_a_forfeit_the_others_play_on(ada, ben, cleo, deliver, time_machine):
    game = start_game(ada, ben, cleo)
    time_machine.move_to(game.deadline)
    deadlines.sweep()
    assert (fresh(game).status, fresh(game).to_move) == ("active", 1)
    subjects = {mail.to[0]: mail.subject for mail in deliver()}
    assert set(subjects) == {ada.email, ben.email}
    assert "time ran out" in subjects[ada.email]


def test_after_a_long_outage_autoplay_moves_once_and_gives_a_whole_turn(ada, ben, time_machine):
    game = start_game(ada, ben, on_timeout="autoplay", turn_seconds=3600)
    back = game.deadline + timedelta(days=30)
    time_machine.move_to(back, tick=False)
    deadlines.sweep()
    deadlines.sweep()
    assert [via for _, via in log(game)] == ["timeout"]
    assert (fresh(game).to_move, fresh(game).deadline) == (1, back + 3600 * SECOND)


def test_a_late_move_is_played_if_the_sweep_has_not_come(api, game, ada, time_machine):
    time_machine.move_to(game.deadline + SECOND)
    assert send(api(ada), game, 1, TAKE).status_code == 201
    deadlines.sweep()
    assert log(game) == [(TAKE, "api")]


def test_a_move_starts_the_next_players_clock(game, time_machine):
    time_machine.move_to(game.deadline - SECOND, tick=False)
    assert play(game, TAKE).deadline == game.deadline - SECOND + timedelta(hours=48)


def test_a_game_that_crashes_the_sweep_blocks_no_other_and_is_tried_again(ada, ben, time_machine):
    broken, sound = start_game(ada, ben, on_timeout="autoplay"), start_game(ada, ben)
    time_machine.move_to(sound.deadline, tick=False)
    with mock.patch("games.bots.easy", side_effect=RuntimeError):
        deadlines.sweep()
    assert (len(log(broken)), len(log(sound))) == (0, 1)
    time_machine.shift(deadlines.RETRY_AFTER_CRASH)
    deadlines.sweep()
    assert len(log(broken)) == 1

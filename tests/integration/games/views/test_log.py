from games.lobby import services as lobby
from games.models import Via
from tests.support.games import fresh, play, play_out, start_game
from tests.support.page_reader import by_link, page_for

TAKE = "take white blue red"


def test_a_running_game_has_its_whole_log_by_round_and_no_secret_in_it(ada, ben):
    game = play(start_game(ada, ben, visibility="public"), "reserve deck 3", TAKE, TAKE)
    log = by_link(game, 1).follow("All moves")
    assert log.texts("main h2") == ["Round 2", "Round 1"]
    assert log.texts(".row > :first-child") == [
        "Ada took 1 white, 1 blue and 1 red.",
        "You took 1 white, 1 blue and 1 red.",
        "Ada reserved a hidden level 3 card. It came with 1 gold.",
    ]
    watched = page_for(None, game).follow("All moves")
    assert len(watched.texts(".row")) == 3
    assert str(game.position().hands[0].reserved[0].card.id) not in watched.text(".rows")


def test_a_private_games_log_is_as_private_as_its_board(game, cleo):
    assert page_for(cleo, f"{game.get_absolute_url()}log/").status == 404
    assert "Nobody has moved yet" in by_link(game, 0, "log/").text()


def test_rounds_are_still_counted_rightly_after_someone_has_left(ada, ben, cleo):
    game = play(start_game(ada, ben, cleo), TAKE)
    lobby.resign(game.seat_at(2), Via.API)
    log = by_link(play(fresh(game), TAKE, TAKE), 0, "log/")
    assert [len(each.select("li")) for each in log.soup.select("main section")] == [1, 3]


def test_ones_own_move_stays_on_the_board_after_the_others_have_moved(game):
    board = by_link(play(game, TAKE, "reserve deck 1"), 0)
    assert board.text(".played") == "You took 1 white, 1 blue and 1 red."
    assert board.text(".news li").startswith("Ben reserved")


def test_the_replay_gives_each_move_the_round_in_which_it_was_played(game):
    game = play_out(game)
    for step, number in [(0, 1), (1, 1), (2, 1), (3, 2), (game.sequence, game.sequence // 2)]:
        assert f"Round {number} of" in by_link(game, 0, f"replay/?step={step}").text("#lead")

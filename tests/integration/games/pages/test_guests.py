from games.models import Game, Via
from games.services import lobby
from tests.support.page_reader import page_for, visit


def test_a_guest_finds_their_practice_games_from_the_front_page_and_nobody_else_does(db, ada):
    first = page_for(None, "/").submit("Try it against a bot")
    second = visit(first.client, "/").submit("Try it against a bot")
    assert visit(first.client, "/").follow("Back to your game").path == second.path
    lobby.resign(Game.objects.latest("pk").seat_at(0), Via.PAGE)
    assert visit(first.client, "/").links("#practice") == [first.path, second.path]
    assert "/play/" not in page_for(None, "/").html
    first.client.force_login(ada)
    assert visit(first.client, "/").links("#practice") == [first.path, second.path]


def test_a_game_that_is_gone_is_not_offered(db):
    board = page_for(None, "/").submit("Try it against a bot")
    Game.objects.all().delete()
    assert not visit(board.client, "/").offers("Back to your game")


def test_bots_of_one_kind_are_numbered(db):
    def names(bots):
        return page_for(None, "/games/practice/").submit("Play", bots=bots).texts(".who bdi")

    assert names("easy easy easy") == ["Easy bot 1", "Easy bot 2", "Easy bot 3"]
    assert names("easy") == ["Easy bot"]

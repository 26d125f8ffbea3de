from games.lobby import services as lobby
from games.models import Game, Via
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


def test_no_number_of_other_games_pushes_an_unfinished_one_off_the_front_page(db, client):
    unfinished, other = (client.post("/games/practice/", {"bots": "easy"}).url for _ in "12")
    client.post(f"{other}resign/")
    [again] = {client.post(f"{other}play-on/", {"step": 0}).url for _ in range(6)}
    assert visit(client, "/").links("#practice") == [again, unfinished, other]
    for _ in range(6):
        client.post(client.post("/games/practice/", {"bots": "easy"}).url + "resign/")
    assert visit(client, "/").links("#practice")[:2] == [again, unfinished]

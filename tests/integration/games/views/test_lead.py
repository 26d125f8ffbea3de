"""What the board says above the market: its name, the way to other games, and the news."""

import pytest

from games.lobby import services as lobby
from games.models import Game, Terms, Via
from games.notifications import player_links
from games.reviews import playing_on
from tests.support.games import fresh, play, play_out, run_out, sensible_move, start_game
from tests.support.page_reader import browser_of, by_link, page_for, visit
from tests.support.rest import TAKE


def href(page, selector):
    link = page.soup.select_one(selector)
    return link and link["href"]


def play_on(game, turns):
    for _ in range(turns):
        game = play(game, sensible_move(fresh(game)))
    return game


def test_the_board_names_its_season_and_links_it_for_those_who_may_open_it(ladder, cleo):
    ladder.challenge("Ben", "Ada")
    game = fresh(Game.objects.get())
    terms, player = game.terms, game.seat_at(0).player
    for page in (by_link(game, 0), page_for(player, game)):
        assert page.text("#title") == f"{terms.title} · Game {game.pk}"
        assert href(page, "#title a") == terms.link
    Game.objects.get().seats.filter(index=0).update(player=None)
    assert href(by_link(game, 0), "#title a") is None
    Terms.objects.update(visibility=Terms.Visibility.PUBLIC)
    assert href(page_for(None, game), "#title a") == terms.link


def test_a_game_of_no_season_has_only_its_number(game):
    assert by_link(game, 0).text("#title") == f"Game {game.pk}"


@pytest.mark.parametrize("signed_in", [True, False])
def test_skipping_cycles_through_every_waiting_game_and_plays_nothing(ada, ben, signed_in):
    games = [start_game(ada, ben) for _ in range(3)]
    start_game(ben, ada)
    client, link = browser_of(ada if signed_in else None), player_links.of(ada)
    page = visit(client, games[1].get_absolute_url() if signed_in else link.to(games[1]))
    met = []
    for _ in range(4):
        assert page.text("#skip-game") == "Next game 2 waiting"
        page = visit(client, href(page, "#skip-game"))
        met.append(page.text("#title"))
    assert met == [str(games[at]) for at in (2, 0, 1, 2)]
    assert {fresh(game).turn for game in games} == {1}


def test_there_is_no_skipping_from_the_only_game_or_by_one_games_link(game, ada, ben):
    assert href(page_for(ada, game), "#skip-game") is None
    start_game(ada, ben)
    assert href(by_link(game, 0), "#skip-game") is None


@pytest.mark.parametrize(("is_still_waiting", "expected"), [(True, 2), (False, 0)])
def test_after_a_move_a_skipped_game_comes_last(ada, ben, is_still_waiting, expected):
    games, client = [start_game(ada, ben) for _ in range(3)], browser_of(ada)
    page = visit(client, f"{games[1].get_absolute_url()}?take=white-blue-red")
    if not is_still_waiting:
        play(games[2], TAKE)
    action = page.soup.select_one("#confirm-onward")["formaction"]
    fields = {each["name"]: each["value"] for each in page.soup.select(".confirm input")}
    answer = client.post(action, {**fields, "move": TAKE})
    assert answer.url.startswith(games[expected].get_absolute_url())


def test_typing_the_link_and_the_hash_are_folded_until_a_typed_move_is_refused(game):
    board = by_link(game, 0)
    folded = " ".join(map(str, board.soup.select("details:not([open])")))
    assert all(each in folded for each in ('name="move"', "Replace my link", game.deal_hash))
    play(game, TAKE, TAKE)
    stale = board.submit("Play", move="reserve deck 1")
    assert "already been played. It is now round 2." in stale.text("[role=alert]")
    assert [fold["id"] for fold in stale.soup.select("details[open]")] == ["typed"]


@pytest.mark.parametrize("stand_ins", [False, True])
def test_someone_who_resigned_gets_the_scores_and_no_moves(ada, ben, cleo, stand_ins):
    game = start_game(ben, cleo, ada, stand_ins=stand_ins)
    lobby.resign(game.seat_at(2), Via.PAGE)
    game = play_on(game, 2 if stand_ins else 30)
    board, hands = by_link(game, 2), game.position().hands
    assert board.text("h1") == "You resigned"
    assert f"Ben {hands[0].points} · Cleo {hands[1].points}" in board.text("#scores")
    assert board.texts(".news li, .played, .reach") == []


def test_someone_who_ran_out_of_time_is_told_so_and_later_the_result(ada, ben, cleo, time_machine):
    game = start_game(ada, ben, cleo)
    run_out(game, time_machine)
    assert by_link(game, 0).text("h1") == "You ran out of time"
    lobby.resign(play_on(game, 4).seat_at(1), Via.PAGE)
    board = by_link(game, 0)
    assert board.text("h1") == "Cleo won"
    assert board.texts(".news li, #scores") == []


def test_a_finished_game_shows_only_its_last_round(game):
    game = play_out(game)
    game.log.update(via=Via.PLAN)
    board = by_link(game, 0)
    assert [line.split()[0] for line in board.texts(".news li")] == ["You", "Ben"]
    assert board.texts(".played") == []


def test_a_played_on_game_says_so_on_its_board_log_and_replay_to_the_end(game):
    lobby.resign(play_on(game, 4).seat_at(1), Via.PAGE)
    copy = playing_on.start(fresh(game).seat_at(0), 2, "a client").game
    label = f"Practice, played on from Game {game.pk}"
    assert by_link(play(copy, "reserve deck 1"), 0).text("#played-on") == label
    lobby.resign(copy.seat_at(0), Via.PAGE)
    for path in ("", "log/", "replay/?step=2"):
        assert label in by_link(copy, 0, path).text()
    assert by_link(copy, 0, "replay/?step=2").text(".news").startswith("Ben ")
    assert by_link(copy, 0, "log/").text().count("in the original game") == 2

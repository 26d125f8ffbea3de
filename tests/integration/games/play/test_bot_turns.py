import random

import pytest

from games import bots, rules
from games.models import Game
from games.play import bot_turns
from tests.support.games import fresh, play, sensible_move
from tests.support.pages import browser_of, fill_in
from tests.support.sweeps import sampled


@pytest.mark.parametrize("players", sampled([2, 4], quick=[2]))
def test_strong_finishes_a_game_and_its_seed_decides_its_move(players):
    position = rules.Position.opening(rules.Deal.shuffled(players, random.Random(1)), players)
    view = rules.view(position, 0)
    assert bots.strong(view, seed=5) == bots.strong(view, seed=5)
    while position.to_move is not None:
        position = rules.play(
            position, bots.strong(rules.view(position, position.to_move), 1, nodes=1)
        )
    assert position.termination is rules.Termination.PRESTIGE


def test_a_visitor_practises_from_the_front_page_and_the_bot_moves_outside_the_request(db, client):
    assert "/games/practice/" in client.get("/").text
    link = client.post("/games/practice/", {"bots": "strong"}).url
    assert "Strong bot" in client.post(link, {"turn": 1, "move": "take red red"}, follow=True).text
    game = Game.objects.get()
    assert game.turn == 2
    bot_turns.play_waiting()
    assert list(game.log.values_list("via", flat=True)) == ["page", "bot"]


def test_practice_games_are_limited(db, client, time_machine):
    time_machine.move_to(0, tick=False)
    answers = [client.post("/games/practice/", {"bots": "easy"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [200]
    assert "too many practice" in answers[-1].text


@pytest.mark.full
def test_bots_fill_a_casual_game_and_come_back_for_the_rematch(ada):
    fill_in(browser := browser_of(ada), "/games/new/", bots="easy easy")
    while (game := fresh(Game.objects.get())).is_active:
        bot_turns.play_waiting() if game.awaits_bot else play(game, sensible_move(game))
    browser.post(f"{game.get_absolute_url()}rematch/")
    assert sorted(game.rematches.get().seats.values_list("bot", flat=True)) == ["", "easy", "easy"]

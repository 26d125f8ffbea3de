import pytest

from games.lobby import services as lobby
from games.models import Via
from games.play import bot_turns
from games.reviews import playing_on
from tests.support.games import fresh, person, play, run_out, sensible_move, start_game
from tests.support.page_reader import by_link
from tests.support.reviews import store_review


def after(game, moves):
    for _ in range(moves):
        game = play(game, sensible_move(fresh(game)))
    return fresh(game)


def resigned(game, *seats):
    for seat in seats:
        lobby.resign(fresh(game).seat_at(seat), Via.PAGE)
    return fresh(game)


def test_a_review_of_two_has_the_viewers_line_and_counts_mistakes(game):
    game = store_review(resigned(after(game, 6), 0), {0: 0.5, 1: 0.05, 2: 0.4, 4: 0.09})
    for seat, name, first in ((0, "Ada", "44"), (1, "Ben", "56")):
        for where in ("review/", "replay/"):
            page = by_link(game, seat, where)
            [line] = page.texts(".chart li")
            assert line.split()[:2] == [name, first]
            assert "hidden from the players" in page.text(".chart")
    page = by_link(game, 0, "review/")
    assert page.texts("#accuracy td") == ["80%", "0", "average", "90%", "2", "average"]
    assert page.texts(".turning-point h3") == [
        "1. Round 1 · You",
        "2. Round 1 · Ben",
        "3. Round 2 · You",
    ]


@pytest.mark.parametrize("stand_ins", [False, True])
def test_a_resignation_is_marked_explained_scored_and_placed_last(ada, ben, cleo, stand_ins):
    game = resigned(after(start_game(ada, ben, cleo, stand_ins=stand_ins), 3), 0)
    bot_turns.play_waiting()
    page = by_link(store_review(resigned(game, 1), {}), 2, "review/")
    assert page.texts("#accuracy tbody th") == [
        "1. Cleo",
        "2. Ben Resigned in round 2",
        "3. Ada Resigned in round 2",
    ]
    assert page.texts(".chart text").count("\N{MULTIPLICATION SIGN}") == 2
    said = page.texts(".departure")[0]
    assert "Round 2 · Ada resigned." in said
    assert said.endswith("That gave up a 36% chance of winning.")
    rows = page.texts("#turns tbody tr")
    assert rows[3].endswith("\N{MINUS SIGN}36%")
    assert rows[4].startswith("2. A bot playing for Ada" if stand_ins else "2. Ben resigned")


def test_each_of_four_sees_a_turn_of_their_own_and_the_api_gives_three(ada, ben, cleo, api):
    game = resigned(after(start_game(ada, ben, cleo, person("Dee")), 8), 0, 1, 2)
    game = store_review(game, {0: 0.5, 1: 0.3, 2: 0.2, 3: 0.03, 4: 0.4})
    names = [text.split(" · ")[1] for text in by_link(game, 3, "review/").texts("h3")]
    assert names == ["Ada", "Ben", "Cleo", "You"]
    moments = api(ada).get(f"/api/v1/games/{game.pk}/review/").json()["moments"]
    assert [moment["seat"] for moment in moments] == [0, 1, 2]


def test_a_player_without_a_turn_that_mattered_is_told_so(game):
    game = store_review(resigned(after(game, 2), 0), {0: 0.3, 1: 0.01})
    page = by_link(game, 1, "review/")
    assert page.texts(".faultless") == ["None of your moves changed the chances much."]
    assert page.texts(".turning-point h3") == ["1. Round 1 · Ada"]


def test_a_move_played_on_a_timeout_is_not_the_players_own(ada, ben, time_machine):
    run_out(game := start_game(ada, ben, on_timeout="autoplay"), time_machine)
    game = store_review(resigned(after(game, 2), 1), {0: 0.5, 2: 0.05})
    page = by_link(game, 0, "review/")
    assert page.texts(".turning-point h3") == ["1. Round 2 · You"]
    assert page.texts("#accuracy .mine td")[1] == "0"


def test_a_played_on_game_is_labelled_and_names_who_had_left(ada, ben, cleo):
    origin = resigned(after(resigned(start_game(ada, ben, cleo), 2), 2), 1)
    copy = playing_on.start(origin.seat_at(0), 3, "a client").game
    page = by_link(store_review(resigned(copy, 0), {}), 0, "review/")
    assert f"Practice, played on from game {origin.pk}" in page.text()
    assert "played on from round 2" in page.text(".notice")
    assert "Cleo resigned." in page.texts(".departure")[0]
    assert page.texts("#accuracy tbody th")[2].endswith("Not in this game")

import pytest
from playwright.sync_api import expect

from games.models import LogEntry
from games.notifications import player_links
from tests.support.browser import PHONE, tap
from tests.support.games import start_game

COUNTING = "addEventListener('pointerdown', () => tapped(), true)"


def test_six_waiting_games_take_18_taps_with_the_longest_usual_move(browse, ada, ben, deliver):
    games = [start_game(ada, ben, seed=seed) for seed in range(6)]
    page, taps = browse(screen=PHONE), []
    page.context.expose_function("tapped", lambda: taps.append(1))
    page.context.add_init_script(COUNTING)
    page.set_content(deliver()[0].alternatives[0].content)
    page.evaluate(COUNTING)
    with page.expect_navigation():
        page.tap("a[href$='take=white']")
    for _game in games[1:]:
        tap(page, "add-blue-green", "confirm-onward", "bank-white")
    tap(page, "add-blue-green", "confirm")
    expect(page.locator("main")).to_contain_text("No other game is waiting for you")
    assert sorted(LogEntry.objects.values_list("game", flat=True)) == [game.pk for game in games]
    assert set(LogEntry.objects.values_list("move", flat=True)) == {"take white blue green"}
    assert len(taps) == 18


@pytest.mark.parametrize("text_size", [16, 24])
@pytest.mark.parametrize("query", ["take=white-blue-green", "card=CARD&reserve"])
def test_the_way_onward_leaves_room_for_what_is_confirmed(browse, ada, ben, query, text_size):
    game, _other = start_game(ada, ben), start_game(ada, ben)
    query = query.replace("CARD", str(game.position().market[0][0].id))
    page = browse(f"{player_links.of(ada).to(game)}?{query}")
    page.evaluate(f"document.documentElement.style.fontSize = '{text_size}px'")
    facts, onward = (page.locator(each).bounding_box() for each in ("#facts", "#confirm-onward"))
    assert facts["width"] > 180
    assert onward["x"] + onward["width"] <= 360

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow, tap
from tests.support.games import play
from tests.support.positions import game_at
from tests.support.rest import log
from tests.support.tables import table


@pytest.mark.parametrize("way", [follow, tap], ids=["without scripts", "by touch"])
def test_after_a_move_the_next_turns_are_planned_by_the_same_taps(browse, ada, ben, way):
    game, page = game_at(table(), ada, ben), browse(java_script_enabled=way is tap)
    page.goto(game.seat_at(0).link)
    way(page, "bank-red", "bank-red", "confirm")
    expect(page.locator("#dock")).to_contain_text("Plan your next move")
    way(page, "bank-blue", "bank-green", "bank-black", "add-to-plan")
    way(page, "card-101", "add-to-plan")
    way(page, "other-way", "card-204", "save-for")
    expect(page.locator("#planned")).to_contain_text('"buy 101", else "save for 204"')
    play(play(game, "reserve deck 3"), "reserve deck 3")
    assert log(game)[2::2] == [("take blue green black", "plan"), ("buy 101", "plan")]


def test_saving_for_a_card_takes_two_taps_on_ones_own_turn(browse, ada, ben):
    game, page = game_at(table(), ada, ben), browse()
    page.goto(game.seat_at(0).link)
    tap(page, "card-204", "save-for")
    expect(page.locator("#planned")).to_contain_text("save for 204")
    assert [via for _, via in log(game)] == ["page"]

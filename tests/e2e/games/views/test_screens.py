"""The board on a small screen: upright, with large text, and on its side."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, tap
from tests.support.games import play_out
from tests.support.page_checks import SIDEWAYS, SMALL_TARGETS, SPILLING, violations
from tests.support.positions import crowded_table, game_at

ON_ITS_SIDE = {"viewport": {"width": 740, "height": 360}, "has_touch": True}
SCREENS = {
    "upright": (PHONE, 16),
    "upright, 200% text": (PHONE, 32),
    "on its side": (ON_ITS_SIDE, 16),
    "on its side, 200% text": (ON_ITS_SIDE, 32),
}
# Being within the viewport is not enough, since the dock lies over the page.
COVERED = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const at = (y) => document.elementFromPoint((left + right) / 2, y);
    return !each.contains(at(top + 2)) || !each.contains(at(bottom - 2));
}).map((each) => each.textContent)"""


@pytest.fixture
def crowded(browse, ada, ben, cleo, staff):
    return game_at(crowded_table(), ada, ben, cleo, staff).seat_at(0).link


def opened(browse, url, screen, text):
    """The size is the browser's own setting, as a reader would change it."""
    page = browse(screen=screen)
    sizes = {"fontSizes": {"standard": text, "fixed": text}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    page.goto(url)
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
    return page


@pytest.mark.parametrize("screen", SCREENS)
def test_everyones_gems_stay_in_view_while_choosing_and_nothing_is_too_wide(
    browse, crowded, screen
):
    page = opened(browse, crowded, *SCREENS[screen])
    for controls in ([], ["card-301"], ["card-101"], ["cancel", "bank-white", "bank-blue"]):
        tap(page, *controls)
        for distance in (10_000, 0):
            page.evaluate("y => scrollTo(0, y)", distance)
            assert page.evaluate(COVERED, ".rival, .mine") == []
        assert (page.evaluate(SIDEWAYS), page.evaluate(SPILLING)) == (0, [])
        assert page.evaluate(SMALL_TARGETS) == []
    expect(page.locator(".rival bdi")).to_have_text(["Ben", "Cleo", "Operator"])
    expect(page.locator(".rival .prestige")).to_have_text(["2", "3", "5"])
    ben = page.locator(".rival").first
    expect(ben.locator(".pip")).to_have_text(["1", "2", "3", "", "", ""])
    expect(ben.locator(".bonus")).to_have_text(["", "", "", "2", "1"])


@pytest.mark.parametrize("screen", ["upright", "on its side", "on its side, 200% text"])
def test_every_card_and_the_bank_show_without_scrolling(browse, crowded, screen):
    page = opened(browse, crowded, *SCREENS[screen])
    assert page.locator("#market .card").count() == 12
    assert page.evaluate(COVERED, "#market .card, #market .noble, .stack") == []


def test_on_its_side_a_move_is_made_beside_the_cards_and_the_page_passes_axe(browse, game):
    page = browse(game.seat_at(0).link, screen=ON_ITS_SIDE)
    tap(page, "deck-3")
    assert page.evaluate(COVERED, "#market .card, #confirm") == []
    assert violations(page) == []
    tap(page, "confirm")
    assert game.log.get().move == "reserve deck 3"


def test_with_large_text_the_pages_of_a_finished_game_fit(browse, game):
    link = play_out(game).seat_at(0).link
    page = opened(browse, link, PHONE, 32)
    for path in ("", "replay/?step=40", "log/", "deal/"):
        page.goto(link + path)
        assert (page.evaluate(SIDEWAYS), page.evaluate(SPILLING)) == (0, []), path

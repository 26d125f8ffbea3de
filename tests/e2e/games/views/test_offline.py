"""Without a connection the board stays, and so does what was selected or typed."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import settle, tap
from tests.support.rest import log

TAKE = ("bank-white", "bank-blue", "bank-red")
CLAIMS_TO_BE_ONLINE = "Object.defineProperty(navigator, 'onLine', { value: true })"


@pytest.fixture
def page(browse, game):
    return loaded(browse(game.seat_at(0).link))


def loaded(page):
    """Wait for the service worker, or going offline would cut off its download."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return page


def expect_the_board_with_a_message(page):
    expect(page.locator("#offline")).to_be_in_viewport()
    expect(page.locator("#offline")).to_contain_text("No connection")
    expect(page.locator("#market .card")).to_have_count(12)


@pytest.mark.parametrize("control", ["#bank-red", "#market a[id^=card]", "#about a.button"])
def test_a_tap_keeps_the_board_and_the_gems_picked_so_far(page, game, control):
    tap(page, *TAKE[:2])
    page.context.set_offline(True)
    page.locator(control).first.tap()
    settle(page)
    expect_the_board_with_a_message(page)
    expect(page.locator(".stack[aria-current]")).to_have_count(2)
    page.context.set_offline(False)
    tap(page, "bank-red")
    expect(page.locator("#offline")).to_be_hidden()
    tap(page, "confirm")
    assert log(game) == [("take white blue red", "page")]


@pytest.mark.parametrize("browser_knows", [True, False])
def test_confirming_keeps_the_move_to_be_confirmed_again(page, game, browser_knows):
    tap(page, *TAKE)
    if not browser_knows:
        page.evaluate(CLAIMS_TO_BE_ONLINE)
    page.context.set_offline(True)
    page.tap("#confirm")
    expect_the_board_with_a_message(page)
    assert log(game) == []
    page.context.set_offline(False)
    tap(page, "confirm")
    assert log(game) == [("take white blue red", "page")]


def test_a_chat_message_that_was_not_sent_outlasts_a_reload(page):
    page.get_by_label("Message").fill("Good luck")
    page.context.set_offline(True)
    page.get_by_label("Message").press("Enter")
    expect_the_board_with_a_message(page)
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_label("Message")).to_have_value("Good luck")


def test_the_puzzle_stays_too(browse, db):
    page = loaded(browse("/puzzle/"))
    page.context.set_offline(True)
    tap(page, "deck-1")
    expect(page.locator("#offline")).to_be_in_viewport()
    expect(page.locator("h1")).to_have_text("Daily puzzle")

"""What was typed outlasts the page, and what has passed does not stay on it."""

from playwright.sync_api import expect

from games.lobby import services as lobby
from games.models import Via
from games.play import seats
from tests.support.browser import pulse, tap
from tests.support.games import fresh, play, start_game


def click(page, label, role="button"):
    with page.expect_event("load"):
        page.get_by_role(role, name=label, exact=True).first.click()


def test_a_move_or_a_remark_saves_the_notes_and_a_move_keeps_half_a_remark(browse, game):
    page = browse(game.seat_at(0).link)
    page.fill("#notes", "Go for red\nthen blue")
    page.get_by_label("Message").fill("Good lu")
    tap(page, "deck-1", "confirm")
    assert fresh(game).seat_at(0).notes == "Go for red\nthen blue"
    expect(page.locator("#notes")).to_have_value("Go for red\nthen blue")
    expect(page.get_by_label("Message")).to_have_value("Good lu")
    page.fill("#notes", "")
    click(page, "Send")
    assert fresh(game).seat_at(0).notes == ""
    expect(page.locator("#remarks")).to_contain_text("Good lu")
    expect(page.get_by_label("Message")).to_have_value("")


def test_unsaved_notes_outlast_a_link_and_untouched_ones_overwrite_nothing(browse, game):
    page = browse(game.seat_at(0).link)
    page.fill("#notes", "Unsaved")
    click(page, "All moves", "link")
    click(page, "Back to the game", "link")
    expect(page.locator("#notes")).to_have_value("Unsaved")
    click(page, "Save")
    seats.keep_notes(game.seat_at(0), "From the laptop")
    tap(page, "deck-1", "confirm")
    expect(page.locator("#notes")).to_have_value("From the laptop")


def test_a_notice_goes_when_the_game_moves_on_and_the_controls_when_it_ends(browse, game):
    page = browse(game.seat_at(1).link)
    click(page, "Give them another day")
    expect(page.locator("main > .notice")).to_have_count(1)
    tap(page, f"card-{game.position().market[0][0].id}")
    expect(page.locator("main > .notice")).to_have_count(1)
    play(game, "take white blue red", "take white blue red")
    pulse(page)
    expect(page.locator("main > .notice")).to_have_count(0)
    page.click("#plan-title")
    page.fill("#plan-text", "reserve deck 1")
    page.click("#move-title")
    page.fill("#move", "reserve deck 2")
    lobby.resign(game.seat_at(0), Via.API)
    pulse(page)
    expect(page.locator("h1")).to_have_text("You won")
    expect(page.locator("#move, #plan-text")).to_have_count(0)


def test_next_game_saves_the_notes_beside_those_of_another_page(browse, game, ada, ben):
    start_game(ben, ada)
    page = browse(game.get_absolute_url(), user=ben)
    seats.keep_notes(game.seat_at(1), "From the laptop")
    page.fill("#notes", "From the phone")
    with page.expect_event("load"):
        page.tap("#next-game")
    while "phone" not in (notes := fresh(game).seat_at(1).notes):
        assert page.evaluate("performance.now()") < 10_000
    assert notes == "From the laptop\nFrom the phone"

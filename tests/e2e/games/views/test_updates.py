from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.lobby import services as lobby
from games.models import Game, Terms, Via
from games.play import seats
from splendor_site.accounts.models import Invitation
from splendor_site.accounts.services import people
from tests.support.browser import LAPTOP, pulse, settle, tap
from tests.support.games import fresh, play, play_out, start_game


def test_an_open_page_shows_the_turn_by_itself_and_keeps_the_card_and_the_typing(browse, game):
    page = browse(game.seat_at(1).link)
    card = game.position().market[0][0].id
    tap(page, f"card-{card}")
    page.fill("#notes", "Go for red")
    page.get_by_label("Message").fill("Good lu")
    play(game, "take white blue red")
    expect(page.locator("h1")).to_have_text("Your turn")
    assert page.title().startswith("Your turn")
    expect(page.locator(".news")).to_contain_text("Ada took 1 white, 1 blue and 1 red.")
    expect(page.locator("#confirm")).to_have_attribute("value", f"reserve {card}")
    expect(page.locator("#notes")).to_have_value("Go for red")
    page.keyboard.type("ck")
    expect(page.get_by_label("Message")).to_have_value("Good luck")


def test_a_half_made_take_outlasts_talk_and_a_resignation(browse, ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    page = browse(game.seat_at(0).link)
    tap(page, "bank-white", "bank-blue")
    seats.say(game.seat_at(1), "No hurry")
    lobby.resign(game.seat_at(2), Via.API)
    pulse(page)
    expect(page.locator(".news")).to_contain_text("Cleo resigned.")
    expect(page.locator("#remarks")).to_contain_text("No hurry")
    tap(page, "bank-red", "confirm")
    assert game.log.last().move == "take white blue red"


def test_a_move_drafted_or_typed_for_one_turn_is_not_carried_to_a_later_one(browse, game):
    page = browse(game.seat_at(0).link)
    tap(page, "deck-1")
    page.click("#move-title")
    page.fill("#move", "reserve deck 2")
    play(game, "take white blue red", "take white blue red")
    pulse(page)
    expect(page.locator("#lead")).to_contain_text("Round 2")
    expect(page.locator("#preview")).to_have_count(0)
    page.press("#move", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was played")
    assert fresh(game).turn == 3


def test_the_lobby_becomes_the_board_when_everyone_has_accepted(browse, ada, ben):
    game = lobby.propose(ada, [ada.email, ben.email], Terms())
    page = browse(game.get_absolute_url(), user=ada)
    lobby.accept(Invitation.objects.get())
    pulse(page)
    expect(page.locator("#market")).to_be_visible()


def test_the_deadline_is_in_the_browsers_zone_unless_the_player_chose_one(
    browse, game, ada, deliver
):
    deliver()  # Or on a slow machine the clock waits for this mail, and shows no time.
    Game.objects.update(turn_due=datetime(2099, 1, 5, 12, tzinfo=UTC))
    page = browse(game.get_absolute_url(), user=ada, timezone_id="Asia/Tokyo", locale="en-GB")
    expect(page.locator("#lead time")).to_contain_text("21:00")
    people.change(ada, time_zone="America/New_York")  # This computes the clock again.
    Game.objects.update(turn_due=datetime(2099, 1, 5, 12, tzinfo=UTC))
    page.reload()
    expect(page.locator("#lead time")).to_contain_text("07:00 EST")


@pytest.mark.parametrize(
    ("seen_zone", "shown"),
    [("Pacific/Auckland", "Tue 6 Jan, 01:00 NZDT"), ("UTC", "Tue 6 Jan, 01:00 GMT+13")],
)
def test_a_time_keeps_the_sites_style_and_its_name_for_the_zone(
    browse, game, ada, deliver, seen_zone, shown
):
    deliver()
    people.change(ada, seen_zone=seen_zone)
    Game.objects.update(turn_due=datetime(2099, 1, 5, 12, tzinfo=UTC))
    page = browse(game.get_absolute_url(), user=ada, timezone_id="Pacific/Auckland", locale="en-US")
    expect(page.locator("#lead time")).to_have_text(shown)


def test_the_replay_steps_by_arrow_keys(browse, game):
    game = play_out(game)
    page = browse(f"{game.seat_at(0).link}replay/", screen=LAPTOP)
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]:
        page.keyboard.press(key)
    settle(page)
    expect(page.locator("#previous")).to_have_attribute("href", "?step=1")
    page.keyboard.press("End")
    rounds = game.sequence // 2
    expect(page.locator("#lead")).to_contain_text(f"Round {rounds} of {rounds}")


def test_an_update_leaves_alone_a_form_that_has_not_changed(browse, game):
    page = browse(game.seat_at(1).link)
    page.click("#plan-title")
    page.get_by_label("Stop the plan when").uncheck()
    seats.say(game.seat_at(0), "No hurry")
    pulse(page)
    expect(page.locator("#remarks")).to_contain_text("No hurry")
    expect(page.get_by_label("Stop the plan when")).not_to_be_checked()
    expect(page.locator("#plan-text")).to_be_visible()
    assert len({each.input_value() for each in page.locator("[name=form_stamp]").all()}) == 1

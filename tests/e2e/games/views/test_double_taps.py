"""A second tap or a stray Enter does nothing that cannot be taken back."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import settle, tap
from tests.support.games import fresh, start_game
from tests.support.leagues import API, body
from tests.support.positions import game_at
from tests.support.rest import log
from tests.support.tables import table
from tournaments.models import Report

STOPPABLE_CLOCK = """{
    const now = performance.now.bind(performance);
    performance.now = () => (sessionStorage.stopped ? 0 : now());
}"""


@contextmanager
def no_time_passing(page, *, scripts=True):
    """So that two taps are a double tap however busy this machine is."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": int(scripts)})
    page.add_init_script(STOPPABLE_CLOCK)
    page.evaluate(STOPPABLE_CLOCK)
    page.evaluate("sessionStorage.stopped = 'yes'")
    yield
    page.evaluate("delete sessionStorage.stopped")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})


def shared_point(*boxes):
    """The middle of the area that these boxes all cover."""
    point = []
    for start, size in (("x", "width"), ("y", "height")):
        low, high = max(b[start] for b in boxes), min(b[start] + b[size] for b in boxes)
        assert low < high, f"These do not overlap, so a double tap would prove nothing: {boxes}"
        point.append((low + high) / 2)
    return point


def test_a_double_tap_on_a_card_above_the_bank_does_not_reserve_it(browse, ada, ben):
    game = game_at(table(), ada, ben)
    start_game(
        ada, ben
    )  # "Reserve, then next game" takes a row, which lifts Reserve over the cards.
    page = browse(game.get_absolute_url(), user=ada)
    tap(page, "card-104")
    reserve = page.locator("#confirm").bounding_box()
    tap(page, "cancel")
    # The dock is pinned, so scrolling can bring any card to where Reserve will be.
    page.locator("#market").evaluate("market => { market.style.marginTop = '100vh'; }")
    page.evaluate(
        "by => scrollBy(0, by)", page.locator("#card-104").bounding_box()["y"] - reserve["y"] + 40
    )
    above_bank = {"x": 0, "y": 0, "width": 360, "height": page.locator("#dock").bounding_box()["y"]}
    x, y = shared_point(page.locator("#card-104").bounding_box(), reserve, above_bank)
    with no_time_passing(page):
        page.touchscreen.tap(x, y)
        page.wait_for_selector("#confirm")
        settle(page)
        page.touchscreen.tap(x, y)
    shared_point(page.locator("#confirm").bounding_box(), {"x": x, "y": y, "width": 1, "height": 1})
    assert log(game) == []
    tap(page, "confirm")
    assert log(game) == [("reserve 104", "page")]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_tap_on_plan_does_not_cancel_the_plan(browse, ada, ben, scripts):
    game = game_at(table(), ada, ben)
    page = browse(f"{game.seat_at(1).link}?take=white-blue-red", java_script_enabled=scripts)
    plan = page.locator("#add-to-plan")
    plan.tap(trial=True)
    x, y = shared_point(plan.bounding_box())
    with no_time_passing(page, scripts=scripts):
        with page.expect_event("load"):
            page.touchscreen.tap(x, y)
        page.touchscreen.tap(x, y)
    cancel = page.get_by_role("button", name="Cancel the plan")
    shared_point(cancel.bounding_box(), {"x": x, "y": y, "width": 1, "height": 1})
    cancel.tap(trial=True)
    assert fresh(game).seat_at(1).plan == [["take white blue red"]]
    cancel.tap()
    expect(page.locator("#dock")).to_contain_text("Plan your next move")


def test_enter_in_the_reason_of_a_disputed_report_rules_nothing(browse, ladder, staff):
    places = [ladder.entry["Cleo"], ladder.entry["Ada"]]
    made = body(ladder.post("reports", "Cleo", places=places), 201)
    body(ladder.client("Ada").post(f"{API}/reports/{made['id']}/dispute/"))
    page = browse(Report.objects.get().get_absolute_url(), user=staff)
    page.get_by_label("Reason").fill("Never played")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Reject result").tap()
    expect(page.get_by_role("status").last).to_contain_text("Not counted")
    assert Report.objects.get().reason == "Never played"


def test_a_double_tap_leaves_a_card_open(browse, ada, ben):
    page = browse(game_at(table(), ada, ben).get_absolute_url(), user=ada)
    page.locator("#card-301").dblclick()
    settle(page)
    expect(page.locator("#card-301")).to_have_attribute("aria-current", "true")

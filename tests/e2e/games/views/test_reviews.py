from datetime import date

from playwright.sync_api import expect

from games import rules
from games.analysis.puzzles import from_stock
from games.models import Game
from games.reviews import puzzles
from tests.support.browser import tap
from tests.support.games import play_out
from tests.support.reviews import make_quickly


def test_the_page_shows_the_review_when_it_is_made_and_its_chart_opens_the_replay(browse, game):
    page = browse(play_out(game).seat_at(0).link)
    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("button", name="Review this game").click()
    expect(page.locator("#waiting")).to_be_visible()
    make_quickly()
    expect(page.locator(".turning-point")).to_have_count(3)
    page.locator(".chart .strip").nth(30).click()
    expect(page.locator("#lead")).to_contain_text("Round 15 of")
    tap(page, "next")
    page.get_by_role("button", name="Play on from here").click()
    expect(page.locator("#played-on")).to_contain_text("played on from Game")
    assert Game.objects.latest("pk").inherited == 31


def test_a_puzzle_is_solved_by_tapping(browse, monkeypatch):
    def is_a_plain_take(day):
        answer = from_stock(day).answer
        return isinstance(answer.action, rules.Take) and answer == rules.Move(answer.action)

    day = next(filter(is_a_plain_take, map(date.fromordinal, range(740_000, 740_200))))
    monkeypatch.setattr(puzzles, "today", lambda: day)
    page = browse("/")
    page.get_by_role("link", name="Solve it").click()
    tap(page, *[f"bank-{c.word}" for c in rules.colours_of(from_stock(day).answer.action.tokens)])
    page.locator("#confirm").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Solved")

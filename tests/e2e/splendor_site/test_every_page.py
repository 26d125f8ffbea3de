import pytest
from playwright.sync_api import expect

from tests.support import tour
from tests.support.browser import LAPTOP, PHONE, SMALL_LAPTOP, tap
from tests.support.page_checks import SIDEWAYS, SMALL_TARGETS, SPILLING, violations
from tests.support.positions import crowded_table, game_at

TABLE_BOTTOM = "document.querySelector('.table').getBoundingClientRect().bottom + scrollY"


@pytest.fixture
def site(browse):
    return tour.furnish()


def visit(browse, pages, **options):
    for user, urls in pages.items():
        page = browse(user=user, **options)
        for url in urls:
            assert page.goto(url).status == (404 if "no-such" in url else 200), url
            yield page


def faults(pages, check):
    return {f"{page.url} ({page.title()})": found for page in pages if (found := check(page))}


def test_with_awkward_names_every_page_fits_a_phone_has_44_px_targets_and_passes_axe(browse, site):
    def check(page):
        assert page.locator("body script").count() == 0
        found = {
            "sideways scroll": page.evaluate(SIDEWAYS),
            "spilling over": page.evaluate(SPILLING),
            "small targets": page.evaluate(SMALL_TARGETS),
            "axe, in both themes": violations(page),
        }
        return {kind: each for kind, each in found.items() if each}

    assert faults(visit(browse, tour.pages(site)), check) == {}


def test_the_fullest_table_fits_one_desktop_screen(browse, site):
    def check(page):
        below = page.evaluate(TABLE_BOTTOM) - page.viewport_size["height"]
        return max(below, 0) or page.evaluate(SIDEWAYS) or page.evaluate(SPILLING)

    for screen in (LAPTOP, SMALL_LAPTOP):
        assert (
            faults(visit(browse, {site.user: tour.table_pages(site)}, screen=screen), check) == {}
        )
    assert violations(browse(tour.table_pages(site)[1], user=site.user, screen=LAPTOP)) == []


def test_own_gems_stay_in_view_beside_any_card_however_far_one_scrolls(
    browse, ada, ben, cleo, staff
):
    page = browse(game_at(crowded_table(), ada, ben, cleo, staff).seat_at(0).link, screen=PHONE)
    for card in page.locator("#market .card").all():
        expect(card).to_be_in_viewport(ratio=1)
    tap(page, "card-101")
    for distance in (0, 10_000):
        page.evaluate("y => scrollTo(0, y)", distance)
        expect(page.locator(".mine .holdings")).to_be_in_viewport(ratio=1)
        expect(page.locator("#preview .card")).to_be_in_viewport(ratio=1)


def test_the_policy_that_pages_run_under_allows_only_this_site(browse):
    policy = browse().goto("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_api_reference_draws_itself_under_that_policy(browse):
    page = browse("/api/v1/docs/", screen=LAPTOP)
    page.get_by_role("link", name="games", exact=True).click()
    page.get_by_text("Play a move.").click()
    expect(page.get_by_text("Idempotency-Key", exact=True)).to_be_visible()

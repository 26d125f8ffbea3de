from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.page_checks import SIDEWAYS, SMALL_TARGETS, violations

NAMES = ["Zoë", *(f"Player {number:02}" for number in range(29))]


def faults(page):
    return page.evaluate(SIDEWAYS) or page.evaluate(SMALL_TARGETS) or violations(page)


def test_an_organizer_ticks_who_is_here_and_a_player_finds_their_table(browse, season, staff):
    phases = [{"games": 2, "advance": 4}, {"games": 1}]
    contest = season("heats", NAMES, phases=phases, rank_by_wins=True)
    office = browse(f"/tournaments/{contest.id}/organize/", user=staff)
    office.get_by_role("link", name="Who is here?").tap()
    office.get_by_role("button", name="None").tap()
    expect(office.locator(".headcount")).to_contain_text("0 of 30 here")
    office.get_by_role("button", name="All").click()
    office.get_by_label("Find by name").fill("player 07")
    office.get_by_role("checkbox").uncheck()
    expect(office.locator(".headcount")).to_contain_text("29 of 30 here")
    office.get_by_label("Walk-ins").fill("Jo")
    assert not faults(office)
    office.get_by_role("button", name="Save and pair").click()
    office.get_by_role("button", name="Publish").click()
    office.get_by_role("link", name="Projector").click()
    link = office.locator("main code").inner_text()

    wall = browse(screen=LAPTOP)
    wall.clock.install()
    wall.goto(office.get_by_role("link", name="Open the projector page").get_attribute("href"))
    expect(wall.locator("#slide li").last).to_be_in_viewport(ratio=1)
    expect(wall.locator(".qr")).to_be_in_viewport(ratio=1)
    wall.clock.run_for(13_000)
    expect(wall.locator("#slide")).to_contain_text("Zoë")

    phone = browse(link)
    expect(phone.locator(".places li")).to_have_count(30)
    phone.get_by_label("Find by name").fill("zoe")
    expect(phone.get_by_role("listitem")).to_contain_text(["Table"])
    expect(phone.get_by_role("listitem")).to_have_count(1)
    assert not faults(phone)
    expect(phone.get_by_text("is not in Heat 1")).to_be_hidden()
    phone.get_by_label("Find by name").fill("player 07")
    expect(phone.get_by_text("Player 07 is not in Heat 1.")).to_be_visible()
    phone.get_by_label("Find by name").fill("")
    expect(phone.get_by_text("is not in Heat 1")).to_be_hidden()

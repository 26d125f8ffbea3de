from playwright.sync_api import expect


def test_a_confirmation_stays_in_view_at_an_anchor_until_the_next_tap(browse, ada):
    page = browse("/settings/tokens/", user=ada)
    page.get_by_label("Bot name").fill("Robo")
    with page.expect_navigation():
        page.get_by_role("button", name="Create a bot account").click()
    message = page.get_by_text("The bot Robo was created")
    page.evaluate("location.hash = 'id_bot-name'")
    expect(page.get_by_label("Bot name")).to_be_in_viewport()
    expect(message).to_be_in_viewport(ratio=1)
    page.get_by_label("Bot name").tap()
    expect(message).not_to_be_in_viewport()


def test_a_refused_form_scrolls_to_its_error(browse, ada):
    page = browse("/settings/", user=ada)
    page.get_by_label("Slack member ID").fill("?")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("looks like U012AB3CD")).to_be_in_viewport()

import pytest

from games.notifications import player_links
from tests.support.page_reader import page_for


def manifest_of(page):
    return page.client.get(page.soup.select_one("link[rel=manifest]")["href"])


@pytest.mark.parametrize("rest", ["", "{game}/", "{game}/notices/"])
def test_an_app_installed_from_a_players_link_opens_their_games(game, ada, rest):
    page = page_for(None, player_links.of(ada).to_all + rest.format(game=game.pk))
    manifest = manifest_of(page)
    assert {"no-store", "private"} <= set(manifest["Cache-Control"].split(", "))
    opened = page_for(None, manifest.json()["start_url"])
    assert "Against Ben" in opened.text(".small-board")
    assert opened.soup.select_one("#badge")["content"] == "1"
    assert page.soup.select_one(".brand")["href"] == opened.path


def test_no_other_page_gives_the_link_away(game, ada):
    own = player_links.of(ada)
    for user, url in [(None, game.seat_at(0).link), (None, own.to_mail_settings), (ada, "/")]:
        page = page_for(user, url)
        assert manifest_of(page).json()["start_url"] == "/"
        assert own.token not in page.html
    for token in (game.seat_at(0).token, own.token_for("less-mail")):
        assert page_for(None, f"/turns/link/{token}/manifest.webmanifest").status == 404


def test_a_signed_in_browser_installs_the_app_without_the_link(ada):
    assert manifest_of(page_for(ada, player_links.of(ada).to_all)).json()["start_url"] == "/"


def test_once_the_link_is_replaced_the_app_says_so_and_signing_in_mends_it(game, ada, ben):
    def installed(player):
        return manifest_of(page_for(None, player_links.of(player).to_all)).json()

    before, old = page_for(None, player_links.of(ada).to_all), installed(ada)
    player_links.replace_all(ada)
    assert manifest_of(before).status_code == 404
    opened = page_for(None, old["start_url"])
    assert (opened.status, opened.text("h1")) == (404, "This link no longer works")
    assert player_links.of(ada).token not in opened.html
    assert page_for(ada, old["start_url"]).path == "/"
    assert installed(ben)["id"] != installed(ada)["id"] == old["id"]

import re

from tests.support.processes import eventually, stop
from tests.support.site import Site


def test_the_demo_has_games_under_way_and_ignores_real_settings(tmp_path):
    with Site(tmp_path, DATABASE_URL="postgres://127.0.0.1:1/real") as site:
        server = site.serve("--demo")
        browser = site.client(follow_redirects=True)
        sign_in = re.search(r'action="(/demo/sign-in/\d+/)"', browser.get("/").text)[1]
        home = browser.post(sign_in, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        game = re.search(r'href="(/games/\d+/)"', home.text)[1]
        assert "Your turn" in browser.get(game).text
        eventually(lambda: "Your turn against" in browser.get("/mailbox/").text)
        assert "splendor serve" in site.output
        assert stop(server) == 0
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite3")] == ["demo"]

from tests.support.email_game import post_as_provider
from tests.support.replying import reply_to
from tests.support.site import Site, ok

PLAYERS = ["ada@example.org", "ben@example.org"]


def test_a_providers_webhook_needs_its_secret(tmp_path, postbox):
    settings = {"EMAIL_URL": postbox.url, "REPLY_ADDRESS": "play@example.org"}
    with Site(tmp_path, ANYMAIL_WEBHOOK_SECRET="user:secret", **settings) as site:
        site.serve()
        ada = site.api("Ada")
        game = ok(ada.post("/games/", json={"players": PLAYERS}), 201)["id"]
        accept = reply_to(postbox.wait_for(PLAYERS[1], "invites you"), "accept")
        for secret, status, state in [("wrong", 400, "waiting"), ("secret", 200, "active")]:
            hook = site.client(auth=("user", secret))
            assert post_as_provider(hook, accept).status_code == status
            assert ok(ada.get(f"/games/{game}/"))["status"] == state

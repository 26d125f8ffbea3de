from tests.support.processes import eventually
from tests.support.pushing import PushService
from tests.support.rest import TAKE
from tests.support.site import Site, ok

PLAYERS = ["ada@example.org", "ben@example.org"]


def test_a_served_site_pushes_and_its_restored_copy_signs_with_the_same_key(tmp_path, postbox):
    homes, settings = [tmp_path / "a", tmp_path / "b"], {"WEBHOOK_NETWORKS": "127.0.0.1"}
    for home in homes:
        home.mkdir()
    first, second = (Site(home, EMAIL_URL=postbox.url, **settings) for home in homes)
    with PushService() as service:
        with first:
            first.serve()
            ada, ben = first.api("Ada", "--staff"), first.api("Ben")
            ok(ben.post("/me/push/", json=service.browser.subscription), 201)
            key = ok(ben.get("/me/push/key/"))["key"]
            games = [
                ok(ada.post("/games/", json={"players": PLAYERS, "start": True}), 201)["id"]
                for _ in range(2)
            ]
            first.run("backup", tmp_path / "backup.zip")
            ok(ada.post(f"/games/{games[0]}/moves/", json={"turn": 1, "move": TAKE}), 201)
            eventually(lambda: service.calls)
        with second:
            second.run("restore", tmp_path / "backup.zip")
            second.serve()
            ada = second.client("/api/v1", headers=ada.headers)
            ok(ada.post(f"/games/{games[1]}/moves/", json={"turn": 1, "move": TAKE}), 201)
            eventually(lambda: len(service.calls) == 2)
        assert [notice["game"] for notice in service.notices] == games
        assert service.signers == [key, key]
    assert postbox.to(PLAYERS[1]) == []

"""From an empty folder to standings, against a real `serve` and a real SMTP listener."""

import re
import signal

from tests.support.playing import eager_move
from tests.support.processes import eventually, stop
from tests.support.site import Site, ok
from tests.support.smtp import first_link


def test_a_ladder_is_played_by_mail_and_its_standings_change_by_themselves(tmp_path, postbox):
    with Site(tmp_path, EMAIL_URL=postbox.url) as site:
        server = site.serve()
        browser = site.client(follow_redirects=True)
        become_first_staff(site, browser)
        organizer = site.api("Organizer")
        ladder, entry = open_ladder(organizer, browser, postbox)
        ada, ben = site.api("Ada"), site.api("Ben")

        table = ok(ben.post(f"{ladder}/challenges/", json={"defender": entry["ada"]}), 201)
        game = play_by_link_and_rest(table["game"], ada, ben, browser, postbox)
        for address in ("ada@example.org", "ben@example.org"):
            postbox.wait_for(address, "result of game")
        ben_won = game["result"]["winners"] == [1 - game["you"]]
        order = ["Ben", "Ada", "Cleo"] if ben_won else ["Ada", "Ben", "Cleo"]
        assert names(organizer, ladder, played=2) == order

        # The organizer shortens the clock, and whoever is drawn to move first is too slow.
        ok(organizer.patch(f"{ladder}/", json={"turn_seconds": 1, "reserve_seconds": 0}))
        top = entry[order[0].lower()]
        table = ok(site.api("Cleo").post(f"{ladder}/challenges/", json={"defender": top}), 201)
        expected = ["Cleo", *order[:2]] if table["entries"][0] == top else order
        assert names(organizer, ladder, played=4) == expected
        log = ok(organizer.get(f"/games/{table['game']}/moves/"))["results"]
        assert [(row["move"], row["via"]) for row in log] == [("leave 0", "timeout")]

        assert site.run("verify", "--stored") == "2 of 2 exact"
        assert stop(server, signal.SIGINT) == 0
        assert "Traceback" not in site.output


def become_first_staff(site, browser):
    link = re.search(r"\S+/first-staff/\S+", site.output)[0]
    browser.get(link)
    form = {"email": "organizer@example.org", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    assert "Hello" in browser.post(link, data=form).text
    browser.cookies.clear()


def open_ladder(organizer, browser, postbox):
    league = ok(organizer.post("/leagues/", json={"name": "Club"}), 201)["id"]
    body = {"name": "Winter", "format": "ladder"}
    made = ok(organizer.post(f"/leagues/{league}/tournaments/", json=body), 201)
    ladder = f"/tournaments/{made['id']}"
    emails = [f"{name}@example.org" for name in ("ada", "ben", "cleo")]
    entries = ok(organizer.post(f"{ladder}/entries/", json={"emails": emails}), 201)["results"]
    for address in emails:
        link = first_link(postbox.wait_for(address, "invites"))
        assert "You have joined" in browser.post(link, data={"name": address[:-12].title()}).text
    ok(organizer.post(f"{ladder}/start/"))
    return ladder, {entry["email"].partition("@")[0]: entry["id"] for entry in entries}


def play_by_link_and_rest(number, ada, ben, browser, postbox):
    """Ada moves by the link in each turn's mail, and Ben by REST."""
    path = f"/games/{number}"
    while (game := ok(ada.get(f"{path}/")))["status"] == "active":
        turn, hers = game["turn"], game["to_move"] == game["you"]
        mail = postbox.wait_for(
            f"{'ada' if hers else 'ben'}@example.org", f"round {(turn + 1) // 2}, game"
        )
        legal = ok((ada if hers else ben).get(f"{path}/legal-moves/"))["moves"]
        body = {"turn": turn, "move": eager_move(game, legal)}
        if hers:
            assert browser.post(first_link(mail), data=body).status_code == 200
        else:
            ok(ben.post(f"{path}/moves/", json=body), 201)
    assert {row["via"] for row in ok(ada.get(f"{path}/moves/"))["results"]} >= {"page", "api"}
    return game


def names(client, ladder, *, played):
    def settled():
        rows = ok(client.get(f"{ladder}/standings/"))["results"]
        return sum(row["played"] for row in rows) == played and [row["name"] for row in rows]

    return eventually(settled)

"""A whole Swiss season of 23 players against a real `serve`."""

from collections import Counter
from itertools import combinations

from tests.support.processes import eventually
from tests.support.site import Site, ok

EMAILS = [f"p{number}@example.org" for number in range(23)]
SETTINGS = {
    "name": "Winter",
    "format": "swiss",
    "rounds": 3,
    "auto_rounds": True,
    "turn_seconds": 3600,
}


def test_a_season_with_a_drop_out_a_late_joiner_a_timeout_and_a_correction(tmp_path, postbox):
    with Site(tmp_path, EMAIL_URL=postbox.url) as site:
        site.serve()
        api = site.api("Organizer", "--staff")
        league = ok(api.post("/leagues/", json={"name": "Club"}), 201)["id"]
        made = ok(api.post(f"/leagues/{league}/tournaments/", json=SETTINGS), 201)
        swiss = f"/tournaments/{made['id']}"

        def rows(route):
            return ok(api.get(f"{swiss}/{route}/"))["results"]

        def tables_of(number):
            return eventually(
                lambda: [table for table in rows("tables") if table["round"] == number]
            )

        def enter(emails):
            entered = api.post(f"{swiss}/entries/", json={"emails": emails, "accepted": True})
            return [row["id"] for row in ok(entered, 201)["results"]]

        def report(table, order=sorted, **more):
            scores = [
                {"entry": e, "prestige": 15 - at, "cards": 12}
                for at, e in enumerate(order(table["entries"]))
            ]
            ok(api.post(f"/tables/{table['id']}/result/", json={"scores": scores, **more}))

        first, dropout, *_ = enter(EMAILS)
        ok(api.post(f"{swiss}/start/"))
        ok(site.api("P1").post(f"/entries/{dropout}/withdraw/"))
        [late] = enter(["late@example.org"])
        for table in tables_of(1):
            report(table)

        slow, *others = tables_of(2)
        ok(api.patch(f"{swiss}/", json={"turn_seconds": 1}))
        mover = next(row for row in rows("entries") if row["id"] == slow["entries"][0])
        player = site.api(mover["email"].partition("@")[0])
        ok(
            player.post(f"/games/{slow['game']}/moves/", json={"turn": 1, "move": "take red red"}),
            201,
        )
        timed_out = eventually(lambda: ok(api.get(f"/tables/{slow['id']}/"))["result"])
        assert [score["forfeit"] for score in timed_out["scores"]] == [False, True, True, True]
        ok(api.patch(f"{swiss}/", json={"turn_seconds": 3600}))
        for table in others:
            report(table)

        last_round = tables_of(3)
        report(tables_of(1)[0], lambda entries: sorted(entries)[::-1], reason="Read upside down")
        assert tables_of(3) == last_round
        for table in last_round:
            report(table)
        ok(api.post(f"{swiss}/sign-off/", json={"share_ties": True}))

        standings = {row["entry"]: row for row in rows("standings")}
        assert [standings[entry]["played"] for entry in (first, dropout, late)] == [3, 1, 2]
        assert sum(row["points"] for row in standings.values()) == 3 * 23 * 3 - 4 - 2
        met = Counter(
            pair for t in rows("tables") for pair in combinations(sorted(t["entries"]), 2)
        )
        assert max(met.values()) == 1
        postbox.wait_for("late@example.org", "final standings")
        assert "Traceback" not in site.output

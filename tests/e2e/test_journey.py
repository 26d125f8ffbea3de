"""The quick run's one journey: a real site on SQLite plays a game by email to its standings."""

import re

from tests.support.email_game import play_by_replies, post_as_provider
from tests.support.processes import eventually
from tests.support.site import Site, ok
from tests.support.smtp import first_link, text_of

NAMES = {"ada@example.org": "Ada", "ben@example.org": "Ben"}
SEASON = {"name": "Winter", "format": "round_robin", "table_size": 2}
REPLIES = {"REPLY_ADDRESS": "play@example.org", "ANYMAIL_WEBHOOK_SECRET": "user:secret"}


def test_a_season_of_one_game_is_played_by_email_to_its_standings(tmp_path, postbox):
    with Site(tmp_path, EMAIL_URL=postbox.url, **REPLIES) as site:
        site.serve()
        organizer, provider = site.api("Olga"), site.client(auth=("user", "secret"))
        league = ok(organizer.post("/leagues/", json={"name": "Club"}), 201)["id"]
        made = ok(organizer.post(f"/leagues/{league}/tournaments/", json=SEASON), 201)
        season = f"/tournaments/{made['id']}"
        ok(organizer.post(f"{season}/entries/", json={"emails": list(NAMES)}), 201)
        for address, name in NAMES.items():
            link = first_link(postbox.wait_for(address, "invites"))
            page = site.client(follow_redirects=True).post(link, data={"name": name})
            assert "You have joined" in page.text
        ok(organizer.post(f"{season}/start/"))

        play_by_replies(postbox, lambda reply: post_as_provider(provider, reply).raise_for_status())

        def standings():
            rows = ok(organizer.get(f"{season}/standings/"))["results"]
            return [(row["name"], row["points"]) for row in rows if row["played"]]

        result = text_of(postbox.wait_for("ada@example.org", "result of game"))
        (_, first), (rank, second) = re.findall(r"(\d)\. (Ada|Ben): \d+ prestige", result)
        points = (3, 3) if rank == "1" else (6, 0)
        assert dict(eventually(standings)) == dict(zip((first, second), points, strict=True))
        [table] = ok(organizer.get(f"{season}/tables/"))["results"]
        log = ok(organizer.get(f"/games/{table['game']}/moves/"))["results"]
        assert {row["via"] for row in log} - {"forced"} == {"mail"}
        assert "Traceback" not in site.output

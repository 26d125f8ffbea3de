"""Rosters, joining by link, handing over and co-organizers."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from splendor_site.accounts.services import people
from splendor_site.mail.outbox import recipients
from splendor_site.portal import account_deletion
from tests.support.games import person
from tests.support.leagues import API, address, body, refusal
from tests.support.pages import browser_of, page, submit

ROSTER = """Rank;Name;E-Mail;Household
2;Ada L.;ADA@example.org;X
1;Ben B.;ben@example.org;X
3;Cleo;oops;
"""


def upload(contest, text=ROSTER, query=""):
    file = SimpleUploadedFile("roster.csv", text.encode())
    url = f"{API}/leagues/{contest.league}/roster/{query}"
    return contest.organizer.post(url, {"file": file}, format="multipart")


def roster(contest):
    return body(contest.of_league("roster"))["results"]


def test_a_dry_run_previews_and_an_import_sends_no_mail_and_adds_nobody_twice(new_ladder, deliver):
    preview = body(upload(new_ladder, query="?dry_run=true"))
    assert preview["players"][0] == {"name": "Ada L.", "email": "ada@example.org"}
    assert ([problem["row"] for problem in preview["problems"]], roster(new_ladder)) == ([4], [])
    assert body(upload(new_ladder)) == body(upload(new_ladder)) == preview
    assert (len(roster(new_ladder)), deliver()) == (2, [])


def test_ranks_become_rungs_and_only_a_new_account_takes_the_rosters_name(new_ladder, ada, deliver):
    body(upload(new_ladder))
    body(new_ladder.post("entries", roster=True), 201)
    for mail in deliver():
        submit(Client(), re.search(r"http://\S+", mail.body)[0])
    new_ladder.start()
    assert [row["name"] for row in new_ladder.rows("standings")] == ["Ben B.", "Ada"]


def test_whoever_has_left_is_not_invited_again_by_an_import(new_ladder, deliver):
    new_ladder.invite("Ada")
    body(new_ladder.post("accept", "Ada"))
    assert new_ladder.of_league("leave", by="Ada", now=True).status_code == 204
    body(upload(new_ladder))
    deliver()
    body(new_ladder.post("entries", roster=True), 201)
    assert [mail.to for mail in deliver()] == [[address("Ben")]]


def test_a_rosters_households_are_kept_apart(season):
    contest = season("round_robin", "CD", table_size=2, rounds=2)
    body(upload(contest))
    entered = body(contest.post("entries", roster=True), 201)["results"]
    contest.entry |= {row["name"]: row["id"] for row in entered}
    contest.start()
    assert [len(table & {"C", "D"}) for table in contest.seated()] == [1] * 4


@pytest.mark.parametrize("text", ["", "x" * (5 * 2**20 + 1), "a@example.org\n" * 20_002], ids=len)
def test_an_empty_or_oversize_file_is_refused_with_its_cause(new_ladder, text):
    answer = upload(new_ladder, text)
    assert refusal(answer) == (400, "invalid")
    assert re.search("empty|5 MB|20,000", answer.json()["detail"])


def test_the_organizer_sees_who_has_not_answered_and_whose_mail_bounces(ladder):
    ladder.invite("Fay")
    recipients.mark_bounced(address("Ben"), "No such user")
    found = {row["entry"]["email"]: row["bounces"] for row in ladder.rows("attention")}
    assert found == {address("Ben"): True, address("Fay"): False}


def test_joining_by_link_with_approval_and_a_cap(new_ladder):
    new_ladder.configure(joining="approved", cap=2)
    token = body(new_ladder.get("join-link"))["link"].split("/")[-2]
    for name in ("Ada", "Ben"):
        entry = body(new_ladder.post("join", name, token=token))
        new_ladder.entry[name] = entry["id"]
        assert entry["state"] == "applied"
    assert refusal(new_ladder.post("join", "Cleo", token=token)) == (409, "full")
    assert body(new_ladder.act_on("Ada", "approve"))["state"] == "active"
    body(new_ladder.post("join-link"))
    assert new_ladder.post("join", "Dev", token=token).status_code == 404


def test_a_stranger_joins_through_the_link_once_their_address_is_proven(new_ladder, deliver):
    new_ladder.configure(joining="open")
    link, visitor = body(new_ladder.get("join-link"))["link"], Client()
    submit(visitor, link, email="new@example.org")
    assert people.owner_of("new@example.org") is None
    submit(visitor, re.search(r"http://\S+", deliver()[0].body)[0])
    submit(visitor, link, name="Nia")
    assert [(row["name"], row["state"]) for row in new_ladder.rows("entries")] == [
        ("Nia", "active")
    ]


@pytest.mark.parametrize(("now", "status"), [(False, "active"), (True, "finished")])
def test_a_player_leaves_now_or_after_their_games(ladder, now, status):
    table = ladder.challenge("Ben", "Ada")
    body(ladder.act_on("Ben", "withdraw", by="Ben", now=now))
    assert ladder.game(table)["status"] == status


@pytest.mark.full
@pytest.mark.parametrize(("way", "rating"), [("readdress", 1516), ("substitute", 1500)])
def test_an_entry_passes_on_once_the_address_accepts_but_never_a_seat(ladder, deliver, way, rating):
    ladder.beat("Ben", "Ada")
    table = ladder.challenge("Cleo", "Ben")
    body(ladder.act_on("Ben", way, email=address("Zed"), reason="Moved"))
    assert ladder.post("accept", "Ben").status_code == 403
    assert ladder.standings()["Ben"]["name"] == "Ben"
    body(ladder.post("accept", "Zed"))
    row = ladder.standings()["Ben"]
    assert (row["rank"], row["name"], row["rating"]) == (1, "Zed", rating)
    assert ladder.game(table, by="Ben")["you"] is not None
    assert ladder.client("Zed").post(f"{API}/games/{table['game']}/resign/").status_code == 404
    assert [mail.to for mail in deliver() if "been transferred" in mail.subject] == [
        [address("Ben")]
    ]


def test_a_co_organizer_must_accept_and_the_last_one_cannot_go(ladder, staff):
    table = ladder.challenge("Ben", "Ada")
    assert ladder.of_league("organizers", email=address("Zed")).status_code == 204
    assert ladder.get(by="Zed").status_code == 404
    assert ladder.client("Zed").post(f"{API}/leagues/{ladder.league}/accept/").status_code == 204
    assert ladder.game(table, by="Zed")["you"] is None
    assert ladder.of_league("remove-organizer", player=person("Zed").pk).status_code == 204
    assert ladder.client("Zed").get(f"{API}/games/{table['game']}/").status_code == 404
    assert ladder.get(by="Zed").status_code == 404
    assert refusal(ladder.of_league("remove-organizer", player=staff.pk)) == (409, "sole_organizer")


def test_a_deleted_account_leaves_no_name_or_address_in_the_league(ladder, staff):
    body(upload(ladder))
    body(ladder.act_on("Ada", "move", rung=2, reason="Fair"))
    account_deletion.delete(person("Ada"), "page")
    pages = [browser_of(staff).get(page(name, ladder.league)).text for name in ("roster", "audit")]
    assert not re.search(r"\bada\b", "".join(pages), re.IGNORECASE)


def test_a_new_address_shows_on_the_players_other_entries_too(ladder, open_ladder):
    second = open_ladder("Ben", "Ada", league=ladder.league, name="Second")
    body(ladder.act_on("Ben", "readdress", email=address("Zed"), reason="Moved"))
    body(ladder.post("accept", "Zed"))
    assert second.rows("entries")[0]["email"] == address("Zed")

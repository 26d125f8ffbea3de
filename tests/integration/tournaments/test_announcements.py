"""Announcements: whom they reach, who reads them later, and the limit for new addresses."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from splendor_site.accounts.services import invitations
from splendor_site.core.links import absolute
from splendor_site.mail.outbox import recipients
from tests.support.games import person
from tests.support.leagues import API, Contest, address, body, refusal
from tests.support.pages import browser_of, page, submit
from tests.support.pasts import upload
from tournaments.models import Announcement, Member

NEWS = {"subject": "Finals", "text": "On **Friday**"}
SIX = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Finn"]


def import_roster(contest, *names):
    rows = " | ".join(f"{name},{address(name)}" for name in names)
    body(upload(contest, f"Name,Email | {rows}", route="roster"))


def announce(contest, **more):
    return contest.of_league("announcements", **NEWS | more)


def readers(mails):
    return sorted(mail.to[0].split("@")[0].title() for mail in mails if "Finals" in mail.subject)


def member(name):
    return Member.objects.get(email=address(name)).pk


@pytest.fixture
def fresh(api, db):
    """Olga, who is not staff, has just imported three people."""
    import_roster(contest := Contest(api, person("Olga")), "Ida", "Jo", "Kit")
    return contest


@pytest.fixture
def divided(api, staff):
    contest = Contest(api, staff, format="divisions", table_size=2, division_size=3)
    contest.admit(*SIX)
    contest.start()
    return contest


def test_it_reaches_a_fresh_roster_as_markdown_and_one_click_opts_out(fresh, deliver):
    sent = announce(fresh, subject="Finals\nBcc: x", text="On **Friday** <b>!</b>")
    assert body(sent, 201)["recipients"] == 3
    mails = deliver()
    assert readers(mails) == ["Ida", "Jo", "Kit"]
    mail = next(each for each in mails if each.to == [address("Jo")])
    assert (mail.subject, mail.reply_to) == ("The Club: Finals Bcc: x", [])
    assert "<strong>Friday</strong> &lt;b&gt;" in mail.alternatives[0].content
    assert address("Olga") not in str(mail.message())
    link = re.search(r"/unsubscribe/\S+", mail.body)[0]
    assert link in mail.extra_headers["List-Unsubscribe"]
    assert "You are unsubscribed" in Client().post(link).text
    assert body(announce(fresh, show_address=True), 201)["recipients"] == 2
    assert [each.reply_to for each in deliver()] == [[address("Olga")]] * 2


def test_only_its_division_gets_it_or_reads_it_later(divided, deliver):
    made = body(announce(divided, tournament=divided.id, division=2), 201)
    assert (made["recipients"], readers(deliver())) == (3, SIX[3:])
    for name, may_read in (("Ada", False), ("Dev", True)):
        home = browser_of(person(name)).get(page("league", divided.league)).text
        listed = divided.of_league("announcements", name).text
        assert ("Finals" in home, "Finals" in listed) == (may_read, may_read)
    assert "Finals" not in divided.of_league("audit", "Ada").text
    assert "league.announced" not in divided.of_league("events", "Ada").text
    assert body(announce(divided, division=1), 201)["tournament"] == divided.id


def test_a_chosen_player_does_not_learn_who_else_was_chosen(divided):
    body(announce(divided, members=[member("Ada"), member("Ben")]), 201)
    assert body(divided.of_league("announcements", "Ada"))["results"][0]["members"] is None
    home = browser_of(person("Ada")).get(page("league", divided.league)).text
    assert ("Finals" in home, "Who it was for" in home) == (True, False)


def test_a_season_includes_those_still_invited_but_not_who_declined(fresh, deliver):
    fresh.invite("Ida", "Ada", "Ben", "Cleo")
    body(fresh.post("accept", "Ada"))
    body(fresh.post("decline", "Ben"))
    assert body(announce(fresh, tournament=fresh.id), 201)["recipients"] == 3
    assert readers(deliver()) == ["Ada", "Cleo", "Ida"]


def test_a_wrong_group_is_refused_and_never_means_everyone(fresh, api, deliver):
    import_roster(other := Contest(api, person("Rival")), "Zed")
    for group in (
        {"members": []},
        {"members": [member("Zed")]},
        {"members": [member("Ida")], "tournament": fresh.id},
        {"tournament": other.id},
        {"tournament": fresh.id, "division": 1},
        {"division": 1},
    ):
        assert refusal(announce(fresh, **group)) == (400, "invalid"), group
    assert readers(deliver()) == []


def test_someone_removed_before_it_leaves_gets_nothing(fresh, deliver):
    body(announce(fresh, members=[member("Ida"), member("Jo")]), 201)
    body(fresh.organizer.post(f"{API}/members/{member('Jo')}/remove/"))
    assert readers(deliver()) == ["Ida"]


def test_a_stale_form_names_who_has_left_and_organizers_see_who_was_chosen(fresh, deliver):
    olga, url = browser_of(person("Olga")), page("announce", fresh.league)
    ida, jo, kit = member("Ida"), member("Jo"), member("Kit")
    body(fresh.organizer.post(f"{API}/members/{jo}/remove/"))
    stale = olga.post(url, NEWS | {"to": "members", "members": [ida, jo]})
    assert "Jo has left the league." in stale.text
    assert "Jo has left the league." in announce(fresh, members=[ida, jo]).text
    home = submit(
        olga, url, subject="Finals", text="[Help](/help/)", to="members", members=[ida, kit]
    )
    assert "Ida and Kit" in BeautifulSoup(home, "html.parser").select_one(".readers").text
    assert body(fresh.of_league("announcements"))["results"][0]["members"] == sorted([ida, kit])
    assert f'href="{absolute("/help/")}"' in deliver()[-1].alternatives[0].content


def test_new_addresses_count_once_against_the_limit_of_invitations(
    fresh, deliver, monkeypatch, time_machine
):
    monkeypatch.setattr(invitations, "NEW_ADDRESSES_A_DAY", 4)
    body(announce(fresh), 201)
    fresh.invite("Ida", "Jo", "Kit")
    too_many = fresh.post("entries", emails=[address("Lea"), address("Max")])
    assert refusal(too_many) == (429, "too_many_invitations")
    import_roster(fresh, "Lea", "Max")
    deliver()
    assert refusal(announce(fresh)) == (429, "too_many_new_addresses")
    assert readers(deliver()) == []
    assert body(announce(fresh, skip_over_limit=True), 201)["recipients"] == 4
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert body(announce(fresh), 201)["recipients"] == 5


def test_a_preview_names_who_is_left_out_and_a_test_goes_to_its_author(fresh, deliver):
    recipients.stop(address("Ida"))
    recipients.mark_bounced(address("Jo"), "No such user")
    Member.objects.create(league_id=fresh.league, guest_name="Guest")
    shown = body(fresh.of_league("announcements/preview", **NEWS))
    assert {each["name"]: each["reason"] for each in shown["left_out"]} == {
        "Ida": "unsubscribed",
        "Jo": "unreachable",
        "Guest": "no_address",
    }
    assert (shown["recipients"], shown["html"].strip()) == (1, "<p>On <strong>Friday</strong></p>")
    olga, url = browser_of(person("Olga")), page("announce", fresh.league)
    for button in ("preview", "test"):
        soup = BeautifulSoup(olga.post(url, NEWS | {"do": button}).text, "html.parser")
        assert soup.select_one("#preview strong").text == "Friday"
        assert "1 player will get it" in soup.select_one("#reach").text
        assert "Unsubscribed" in soup.select_one("#reach li").text
        assert soup.select_one("textarea").text.strip() == NEWS["text"]
    [mail] = deliver()
    assert (mail.to, mail.subject) == ([address("Olga")], "Test: The Club: Finals")
    assert body(fresh.of_league("announcements"))["results"] == []
    said = submit(olga, url, **NEWS)
    assert "Sent to 1 player." in said
    assert "Not sent to Ida, Jo and Guest." in said


def test_a_link_preselects_the_recipients(divided, office, deliver):
    url = page("announce", divided.league)
    for query, to, count in (
        (f"tournament={divided.id}&division=2", f"{divided.id}-2", "3 players"),
        (f"members={member('Ben')}", "members", "1 player"),
    ):
        soup = BeautifulSoup(office.get(f"{url}?{query}").text, "html.parser")
        assert soup.select_one("option[selected]")["value"] == to
        assert f"{count} will get it" in soup.select_one("#reach").text
    assert office.get(f"{url}?tournament=x&members=%00").status_code == 200
    ticked = NEWS | {"members": [member("Ben")]}
    assert "You have ticked players" in office.post(url, ticked | {"to": "roster"}).text
    assert "Choose at least one" in office.post(url, NEWS | {"to": "members"}).text
    assert not Announcement.objects.exists()
    assert "Sent to 3 players." in submit(office, url, to=f"{divided.id}-1", **NEWS)
    assert readers(deliver()) == SIX[:3]


@pytest.mark.full
def test_the_form_takes_as_many_queries_for_600_players_as_for_60(api, staff, office):
    counts = []
    for size in (60, 600):
        contest = Contest(api, staff, format="divisions")
        contest.invite(*(f"P{size}x{number}" for number in range(size)), accepted=True)
        with CaptureQueriesContext(connection) as queries:
            shown = office.get(f"{page('announce', contest.league)}?tournament={contest.id}")
        assert f"{size} players will get it" in shown.text
        counts.append(len(queries))
    assert counts[1] <= counts[0]

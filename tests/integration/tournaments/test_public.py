import re
from datetime import timedelta
from unittest import mock
from xml.etree.ElementTree import fromstring

import icalendar
import pytest
from bs4 import BeautifulSoup
from django.test import Client

from games.models import Terms
from splendor_site.accounts.models import User
from tests.support.games import person
from tests.support.leagues import API, Contest, body
from tests.support.pages import browser_of, page
from tests.support.pasts import set_league, upload
from tournaments import markup
from tournaments.models import League, Member

pytestmark = pytest.mark.usefixtures("reply_address")

PAGES = ("league", "league-results", "ratings", "champions", "feed")
ROUTES = ("", "tournaments/", "champions/", "past-champions/", "ratings/", "history/")
ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture
def club(open_ladder, api, staff):
    """A public ladder, and beside it a private one with other players."""
    ladder = open_ladder("Ada", "Ben", "Cleo", visibility="public", joining="approved")
    secret = Contest(api, staff, ladder.league, name="Hush")
    secret.admit("Ada", "Shy")
    secret.start()
    for contest, challenger in ((ladder, "Cleo"), (secret, "Shy")):
        contest.beat(challenger, "Ada")
    ladder.challenge("Ben", "Cleo")
    body(ladder.of_league("announcements", subject="Hush", text="Hush"), 201)
    body(upload(ladder, "Date,Winner,Loser | 2024-01-05,<b>Old</b>,Ben"))
    ladder.standings()
    return ladder


def test_a_league_is_private_until_it_says_otherwise(club, client, api):
    assert {client.get(page(name, club.league)).status_code for name in PAGES} == {302, 404}
    assert {api().get(f"{API}/leagues/{club.league}/{r}").status_code for r in ROUTES} == {401}
    set_league(club, listed=True)
    assert "The Club" not in client.get("/").text
    set_league(club, public=True)
    assert "The Club" in client.get("/").text
    assert [row["id"] for row in body(api().get(f"{API}/leagues/listed/"))["results"]] == [
        club.league
    ]


@pytest.mark.parametrize("who", [None, "Stranger"])
def test_outsiders_see_what_is_public_and_no_address_or_private_season(club, api, who):
    set_league(club, public=True, description="We play **daily**.", house_rules="Be kind.")
    visitor = browser_of(person(who)) if who else Client()
    shown = [visitor.get(page(name, club.league)) for name in PAGES]
    shown += [visitor.get(page("member", person("Ada").memberships.get().pk))]
    shown += [api(who and person(who)).get(f"{API}/leagues/{club.league}/{r}") for r in ROUTES]
    assert {each.status_code for each in shown} == {200}
    assert re.findall("Hush|Shy|@example", "".join(each.text for each in shown)) == []
    for part in ("<strong>daily", "Be kind.", "Games to watch", "&lt;b&gt;Old", "/join/link/"):
        assert part in shown[0].text
    assert '<meta property="og:description" content="We play daily.">' in shown[0].text
    hidden = [page("audit", club.league), page("member", Member.objects.get(user=person("Shy")).pk)]
    assert {visitor.get(url).status_code for url in hidden} == {404 if who else 302}


def test_markdown_can_do_nothing_but_be_read():
    text = "# Hi\n<script>x</script> [a](javascript:x)"
    text += ' ![p](https://a.example/p) [b](https://a.example "t")'
    soup = BeautifulSoup(markup.html(text), "html.parser")
    assert {tag.name for tag in soup.find_all()} == {"h3", "p", "a"}
    assert {a["href"][:18] for a in soup("a")} <= {"https://a.example", "https://a.example/"}
    assert "<script>x</script>" in soup.text


def test_only_the_embedded_standings_of_a_public_season_may_be_framed(club, office):
    framed = office.get(page("embed", club.id))
    assert "frame-ancestors *" in framed["Content-Security-Policy"]
    assert ("X-Frame-Options" in framed, "<form" in framed.text, "Cleo" in framed.text) == (
        False,
        False,
        True,
    )
    assert office.get(page("tournament", club.id))["X-Frame-Options"] == "DENY"
    club.configure(visibility="private")
    assert office.get(page("embed", club.id)).status_code == 404


@pytest.mark.full
def test_the_feed_has_each_result_and_a_correction_takes_its_place(club, client):
    def entries():
        feed = fromstring(client.get(page("feed", club.league)).content)
        return {
            e.findtext(f"{ATOM}id"): e.findtext(f"{ATOM}title") for e in feed.iter(f"{ATOM}entry")
        }

    set_league(club, public=True)
    before = entries()
    assert list(before.values()) == ["Cleo beat Ada", "<b>Old</b> beat Ben"]
    body(club.report(club.tables()[0], {"Ada": (15, 12), "Cleo": (9, 9)}, reason="Slip"))
    assert entries() == before | {next(iter(before)): "Ada beat Cleo, 15–9"}


def test_a_players_calendar_follows_the_round_dates_and_opens_no_game(season, client):
    swiss = season("swiss", ["Ada", "Ben"], online=True, table_size=2, round_days=7, name="A; B")
    swiss.start()
    link = BeautifulSoup(
        browser_of(person("Ada")).get(page("own-calendar")).text, "html.parser"
    ).code.text

    def end():
        events = icalendar.Calendar.from_ical(client.get(link).content).walk("VEVENT")
        return next((e["uid"], e.start) for e in events if e["summary"] == "A; B: Round 1 ends")

    uid, at = end()
    url = f"{API}/rounds/{swiss.rows('rounds')[0]['id']}/end-date/"
    body(swiss.organizer.post(url, {"ends_at": at + timedelta(days=2)}))
    assert end() == (uid, at + timedelta(days=2))
    assert client.get(f"/turns/link/{link.split('/')[-2]}/").status_code == 404


@pytest.mark.full
def test_standings_show_movement_form_who_plays_whom_and_one_next_action(club, clock):
    def rows(name):
        soup = BeautifulSoup(
            browser_of(person(name)).get(page("tournament", club.id)).text, "html.parser"
        )
        [prompt] = soup.select(".prompt")
        return " ".join(prompt.text.split()), [
            " ".join(tr.text.split()) for tr in soup.select("tbody tr")
        ]

    prompt, (cleo, ada, _ben) = rows("Stranger")
    assert prompt == "Winter is open to new players. Join"
    assert re.match(r"1 ▲ ?Up this week: ?2 Cleo W won Playing Ben ?\.", cleo)
    assert re.match(r"2 ▼ ?Down this week: ?1 Ada L lost", ada)
    clock.shift(timedelta(days=8))
    prompt, (cleo, *_others) = rows("Ada")
    assert (prompt.endswith("move up to rank 1. Challenge Cleo"), "▲" in cleo) == (True, False)


def test_a_request_to_join_is_on_both_dashboards(club, office):
    body(club.post("join", "Newcomer"))
    assert "Waiting for an organizer" in browser_of(person("Newcomer")).get("/").text
    assert "1 player asks to join" in office.get("/").text


def wide_table(prefix="", newline="\n"):
    rows = ["|a" * 180 + "|", "|-" * 180 + "|", *["a"] * 1000]
    return newline.join(prefix + row for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        wide_table(),
        wide_table("> "),
        wide_table(newline="\r"),
        f"[a]: https://a.example/{'a' * 2000}\n\n" + "[a] " * 700,
        (">" * 90 + "<b>\n\n") * 52,
    ],
    ids=["table", "quoted table", "old line ends", "references", "quotes"],
)
def test_a_short_text_never_becomes_a_huge_page(text):
    html = markup.html(text)
    assert len(text) / 2 < len(html) <= markup.LONGEST_HTML
    assert ("<td>" in html, "<b>" in html) == (False, False)


def test_markdown_is_rendered_when_it_is_saved_and_not_for_a_view(new_ladder, client):
    set_league(new_ladder, public=True, description="**Hi**", house_rules="|a|b|\n|-|-|\n|1|2|")
    set_league(new_ladder, description="*Hello*")
    with mock.patch.object(markup.MarkdownIt, "parse", side_effect=AssertionError):
        shown = client.get(page("league", new_ladder.league)).text
    assert ("<em>Hello</em>" in shown, "<td>2</td>" in shown) == (True, True)


def test_no_character_in_a_name_breaks_the_feed(club, client):
    odd = "A\uffff\ufffe\x01\x0bB"
    set_league(club, public=True)
    League.objects.update(name=odd)
    Terms.objects.update(title=odd)
    User.objects.update(name=odd)
    feed = fromstring(client.get(page("feed", club.league)).content)
    assert feed.findtext(f"{ATOM}title") == "AB: results"
    assert feed.findtext(f"{ATOM}entry/{ATOM}title") == "AB beat AB"


def test_a_calendar_has_no_forbidden_character(season, client):
    season(
        "swiss", ["Ada", "Ben"], online=True, round_days=7, table_size=2, name="A\uffffB"
    ).start()
    own = browser_of(person("Ada")).get(page("own-calendar"))
    assert "SUMMARY:AB" in client.get(BeautifulSoup(own.text, "html.parser").code.text).text

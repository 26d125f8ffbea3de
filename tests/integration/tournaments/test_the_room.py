"""Heats in person: ticking who is here, the projector, and the link of its QR code."""

import pytest
import segno
from bs4 import BeautifulSoup
from django.test import Client

from tests.integration.tournaments.test_heats import NINE, TWO_PHASES, field, score_by_seed
from tests.integration.tournaments.test_phase_pages import texts
from tests.support.forms import form_posting_to, untouched
from tests.support.leagues import body, refusal
from tests.support.pages import page, submit


@pytest.fixture
def heats(season):
    return season("heats", NINE, table_size=3, phases=TWO_PHASES)


def ticking(contest, office, names, **more):
    """The data of a page that is loaded now, with exactly these names ticked."""
    url = page("attendance", contest.id)
    data = untouched(form_posting_to(url, office.get(url)))
    return data | {"present": [contest.entry[name] for name in names], **more}


def present(contest):
    return [row["name"] for row in contest.rows("entries") if row["is_present"]]


@pytest.mark.full
def test_those_ticked_and_a_walk_in_are_paired(heats, office):
    url = page("attendance", heats.id)
    again = office.post(url, ticking(heats, office, NINE[:5], walk_ins="ada"))
    assert ("already on the list" in again.text, again.context["here"]) == (True, 5)
    alone = office.post(url, ticking(heats, office, [], walk_ins="Jo"))
    assert ("At least two" in alone.text, present(heats)) == (True, NINE)

    draft = submit(office, url, **ticking(heats, office, NINE[:5], walk_ins="Jo", pair=""))
    assert "Heat 1: 6 players are here." in draft
    heats.start()
    assert {name for table in heats.tables() for name in table["names"]} == {*NINE[:5], "Jo"}


@pytest.mark.parametrize(
    ("first", "second", "cleared", "merged"),
    [(NINE[1:], NINE[:-1], "", NINE[1:-1]), (NINE[:3], NINE[6:], "true", NINE[:3] + NINE[6:])],
)
def test_two_organizers_do_not_undo_each_others_ticks(
    heats, office, first, second, cleared, merged
):
    url = page("attendance", heats.id)
    stale = ticking(heats, office, second, cleared=cleared)
    submit(office, url, **ticking(heats, office, first, cleared=cleared))
    refused = office.post(url, stale)
    assert ("Someone else has changed this list" in refused.text, present(heats)) == (True, first)
    submit(office, url, **untouched(form_posting_to(url, refused)))
    assert present(heats) == merged


def test_ticks_for_a_heat_that_has_begun_are_not_applied_to_the_next(heats, office):
    stale = ticking(heats, office, NINE[:3])
    heats.start()
    refused = office.post(page("attendance", heats.id), stale)
    assert ("for an earlier round" in refused.text, "Heat 2" in refused.text) == (True, True)
    assert (present(heats), refused.context["here"]) == (NINE, 9)


@pytest.mark.full
def test_before_a_cut_the_qualifiers_come_first_and_an_absent_one_is_replaced(heats, office):
    heats.start()
    score_by_seed(heats)
    body(heats.publish(), 201)
    score_by_seed(heats)
    order, url = heats.order(), page("attendance", heats.id)
    submit(office, url, **ticking(heats, office, order[1:]))
    assert texts(office, url, "form :is(h3, li)") == [
        *["Qualified", *order[:3]],
        *["Next in line", *order[3:]],
    ]
    organize = texts(office, page("organize", heats.id), "form.panel")[0]
    assert "8 players are ticked as here." in organize
    draft = submit(office, url, **ticking(heats, office, order[1:], pair=""))
    assert "Final, game 1: 8 players are here, and 3 of them play." in draft
    assert texts(office, page("draft", heats.id), "#stand-ins") == [
        f"Qualified but absent: {order[0]}. Playing instead: {order[3]}."
    ]
    body(heats.publish(), 201)
    assert field(heats, 2) == set(order[1:4])
    heats.standings()
    for query in ("", "?phase=1"):
        shown = texts(office, page("tournament", heats.id) + query, ".standings td:has(.tag)")
        assert [cell.split()[0] for cell in shown if "absent" in cell] == [order[0]]
    assert texts(office, url, "form li") == sorted(order[1:4])


def test_the_code_opens_the_tables_of_a_private_season_until_it_is_replaced(heats, office):
    heats.start()
    heats.standings()
    links, visitor = body(heats.get("room-link")), Client()
    drawn = BeautifulSoup(visitor.get(links["projector_link"]).text, "html.parser")
    expected = BeautifulSoup(segno.make_qr(links["link"], error="m").svg_inline(), "html.parser")
    assert drawn.select(".qr path")[-1]["d"] == expected.path["d"]

    number, table = next((n, t) for n, t in enumerate(heats.tables(), 1) if "Ada" in t["names"])
    place = texts(visitor, links["link"], ".places li")[0]
    assert place.startswith(f"Ada Heat 1 · Seat {table['names'].index('Ada') + 1}")
    assert place.endswith(f"Table {number}")
    assert texts(visitor, links["link"], "main a") == ["Refresh", "Standings"]
    assert visitor.get(page("tournament", heats.id)).status_code == 302

    body(heats.post("join-link"))
    assert visitor.get(links["link"]).status_code == 200
    submit(office, page("room-link", heats.id))
    assert {visitor.get(link).status_code for link in links.values()} == {404}
    assert "Scan the new code" in visitor.get(links["link"]).text
    assert visitor.get(body(heats.post("room-link"))["link"]).status_code == 200


@pytest.mark.full
def test_the_projector_pages_through_a_large_field_and_starts_again(season, client):
    names = [f"Player {number:02}" for number in range(30)]
    contest = season("swiss", names)
    contest.start()
    contest.decide()
    ranked = contest.order()
    body(contest.publish(), 201)
    link, query, seen = body(contest.get("room-link"))["projector_link"], "", []
    while query != "?page=1":
        slide = BeautifulSoup(client.get(link + query).text, "html.parser").find(id="slide")
        seen += [name.text for name in slide.select("li bdi")]
        query = slide["data-next"]
    assert seen == names + ranked


def test_an_online_season_has_no_room(season):
    contest = season("swiss", "", online=True)
    assert body(contest.get("room-link")) == {"link": None, "projector_link": None}
    assert refusal(contest.post("room-link")) == (409, "not_in_person")


@pytest.mark.full
def test_only_real_winners_are_marked_and_the_champion_is_named(season, office, client):
    phases = [{"games": 1, "winners_advance": True}, {"games": 1}]
    contest = season("heats", NINE, table_size=3, phases=phases)
    contest.start()
    contest.standings()
    link, marks = body(contest.get("room-link"))["link"], ".standings :is(.cut, td:has(.tag))"
    for url in (link, page("tournament", contest.id)):
        assert "The winner of each table advances." in texts(office, url)[0]
        assert texts(office, url, marks) == []
    assert texts(office, page("attendance", contest.id), "form :is(h3, li)") == NINE

    names = contest.names_at(table := contest.tables()[-1])
    body(contest.report(table, {name: (16 - at, 12) for at, name in enumerate(names)}))
    contest.standings()
    assert texts(client, link, marks) == [f"{names[0]} advances"]
    assert f"{names[0]} has no game to play now." in texts(client, link, "p[data-name]")

    score_by_seed(contest)
    body(contest.publish(), 201)
    score_by_seed(contest)
    assert texts(client, link, "#champion") == []
    said = submit(office, page("sign-off", contest.id))
    assert ("The standings are final." in said, "emailing" in said) == (True, False)
    assert texts(client, link, "#champion") == [f"Champion: {contest.order()[0]}."]


@pytest.mark.full
def test_the_code_says_who_is_not_in_the_heat(heats, office, client):
    submit(office, page("attendance", heats.id), **ticking(heats, office, NINE[1:]))
    heats.start()
    heats.standings()
    link = body(heats.get("room-link"))["link"]
    assert texts(client, link, "p[data-name]") == ["Ada is not in Heat 1."]


@pytest.mark.full
def test_after_drawing_lots_the_ticks_are_not_asked_for_again(season, office):
    phases = [{"games": 1, "advance": 3}, {"games": 1}]
    contest = season("heats", "ABCD", table_size=2, phases=phases)
    contest.start("AC", "BD")
    contest.decide()
    submit(office, page("attendance", contest.id), **ticking(contest, office, "ABCD", pair=""))
    submit(office, page("lot", contest.id), pick=3)
    url = page("organize", contest.id)
    assert "4 players are ticked as here." in texts(office, url, "form.panel")[0]
    assert texts(office, url, "form.panel .primary")[0] == "Pair the next round"

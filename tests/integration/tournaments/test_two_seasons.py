"""A club runs two seasons of divisions from its roster."""

from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from splendor_site.accounts.models import Ticket, User
from tests.support.games import person
from tests.support.leagues import API, Contest, address, body
from tests.support.pages import browser_of

FIRST = ["Ada", "Ben", "Cleo", "Dev", "Eli"]
SECOND = ["Fay", "Gus", "Hal", "Ida", "Jo"]
HOUSEHOLDS = {"Ada": "Mill Lane", "Ben": "Mill Lane", "Hal": "Quay", "Jo": "Quay"}
SETTINGS = {"table_size": 2, "division_size": 5, "promoted": 1, "auto_rounds": True}


def accept(contest, names):
    for name in names:
        body(contest.post("accept", name))


def meetings(contest):
    return sorted(map(sorted, contest.seated()))


def everyone_once(*divisions):
    return sorted(sorted(pair) for division in divisions for pair in combinations(division, 2))


def change_address(contest, name, new):
    client, user = contest.client(name), person(name)
    assert client.post(f"{API}/me/addresses/", {"email": new}).status_code < 300
    browser_of(user).post(Ticket.objects.get(email=new).link)
    assert client.post(f"{API}/me/addresses/prefer/", {"email": new}).status_code < 300
    assert client.post(f"{API}/me/addresses/remove/", {"email": address(name)}).status_code < 300


@pytest.mark.full
def test_with_a_household_late_answers_and_a_new_address_the_right_players_go_up(api, deliver):
    winter = Contest(api, person("Olga"), format="divisions", **SETTINGS)
    rows = [f"{name},{address(name)},{HOUSEHOLDS.get(name, '')}" for name in FIRST + SECOND]
    file = SimpleUploadedFile("club.csv", "\n".join(["Name,Email,Household", *rows]).encode())
    route = f"{API}/leagues/{winter.league}/roster/"
    body(winter.organizer.post(route, {"file": file}, format="multipart"))
    entered = body(winter.post("entries", roster=True), 201)["results"]
    winter.entry = dict(zip(FIRST + SECOND, (row["id"] for row in entered), strict=True))
    accept(winter, FIRST + SECOND[:-1])
    winter.start()
    accept(winter, ["Jo"])
    winter.play_on(first=["Jo"])
    assert meetings(winter) == everyone_once(FIRST, SECOND)
    assert list(winter.figures("points").values()) == [24, 18, 12, 6, 0] * 2
    body(winter.post("sign-off"))

    rating, accounts = winter.figures("rating")["Jo"], User.objects.count()
    change_address(winter, "Jo", "jo@example.net")
    deliver()
    spring = winter.successor()
    invited = {mail.to[0]: mail.body for mail in deliver() if "invites" in mail.subject}
    assert set(invited) == {*map(address, FIRST + SECOND[:-1]), "jo@example.net"}
    assert "You would play in Division 1." in invited["jo@example.net"]
    accept(spring, ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"])
    spring.start()
    accept(spring, ["Jo", "Gus", "Hal", "Ida"])
    assert (spring.figures("rating")["Jo"], User.objects.count()) == (rating, accounts)
    spring.play_on(first=["Hal", "Jo"])
    assert meetings(spring) == everyone_once([*FIRST[:-1], "Jo"], ["Eli", *SECOND[:-1]])
    body(spring.post("sign-off"))

    summer = spring.successor("Summer")
    top = {summer.name_of(row["id"]) for row in summer.rows("entries") if row["division"] == 1}
    assert top == {"Jo", "Ada", "Ben", "Cleo", "Hal"}

"""Asking for a sign-in code again, and signing in while an old cookie is still around."""

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.test import Client

from splendor_site.accounts.services import tickets
from tests.support.leagues import body
from tests.support.pages import browser_of, submit
from tests.support.sign_in import link_in, who

STRANGER = "new@example.org"


@pytest.fixture
def join_link(new_ladder):
    new_ladder.configure(joining="open")
    return body(new_ladder.get("join-link"))["link"].removeprefix(settings.SITE_URL)


def target(html, label):
    links = BeautifulSoup(html, "html.parser").select("a")
    return next(link["href"] for link in links if link.text.strip() == label)


@pytest.mark.parametrize("way", ["Try again", "Get a new link", "sign in", "sign in and return"])
def test_a_stranger_with_a_join_link_gets_another_code(join_link, client, deliver, clock, way):
    shown = submit(client, join_link, email=STRANGER)
    [first] = deliver()
    clock.shift(tickets.LIFETIME)
    if way == "Try again":
        url = target(shown, way)
    elif way == "Get a new link":
        client = Client()
        url = target(client.get(link_in(first)).text, way)
    elif way == "sign in":
        url = "/sign-in/"
    else:
        client, url = Client(), f"/sign-in/?next={join_link}"
    submit(client, url, email=STRANGER)
    [second] = deliver()
    assert (client.post(link_in(second))["Location"], who(client)) == (join_link, STRANGER)


def test_a_replaced_join_link_admits_nobody_and_staff_see_why(
    new_ladder, join_link, client, deliver, office
):
    body(new_ladder.post("join-link"))
    submit(client, f"/sign-in/?next={join_link}", email=STRANGER)
    assert deliver() == []
    assert "no open invitation and no join link" in office.get(f"/staff/addresses/{STRANGER}/").text


@pytest.mark.parametrize("path", ["/sw.js", "/manifest.webmanifest"])
@pytest.mark.parametrize("cookie", ["x" * 32, "short"])
def test_an_expired_cookie_is_left_alone(db, client, path, cookie):
    client.cookies[settings.SESSION_COOKIE_NAME] = cookie
    response = client.get(path)
    assert (response.status_code, list(response.cookies)) == (200, [])


def test_signing_out_still_deletes_the_cookie(ada):
    assert browser_of(ada).post("/sign-out/").cookies[settings.SESSION_COOKIE_NAME].value == ""

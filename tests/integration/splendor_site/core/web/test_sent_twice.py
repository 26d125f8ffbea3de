"""A form that is sent twice acts once."""

import copy
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models.signals import post_save
from django.http import HttpResponse
from django.shortcuts import redirect
from django.test import Client
from django.urls import path
from django.utils import timezone

from games.models import Game, Remark
from splendor_site.accounts.models import ApiToken, Ticket
from splendor_site.accounts.services import tickets
from splendor_site.core.errors import Invalid
from splendor_site.core.idempotency.models import Receipt
from splendor_site.core.web.error_messages import refusals_as_messages
from splendor_site.ops import pruning
from splendor_site.ops.backups import tables
from splendor_site.urls import urlpatterns as site
from tests.support import tour
from tests.support.forms import complaints, every_cell, untouched
from tests.support.games import fresh
from tests.support.leagues import Contest
from tests.support.page_reader import Page, browser_of, by_link, page_for, visit
from tests.support.pages import page
from tests.support.sign_in import who
from tournaments.models import League, Tournament

HANG = 60  # It only ends a hang; it measures nothing.


def form_with(opened, label, **typed):
    """Where the button with this label sends its form, and what it sends."""
    form = opened._labelled("button", label).find_parent("form")
    return form.get("action", opened.path), untouched(form) | typed


def double_tap(opened, label, **typed):
    """The browser drops the first answer, cookies and all. Returns both, the second followed."""
    url, data = form_with(opened, label, **typed)
    cookies = copy.deepcopy(opened.client.cookies)
    first = opened.client.post(url, data)
    opened.client.cookies = cookies
    return first, Page(opened.client, opened.client.post(url, data, follow=True))


def new_game(user, other):
    opened = page_for(user, "/games/new/")
    return opened.client, *form_with(opened, opened.texts("main button")[0], opponents=other.email)


def said():
    return list(Remark.objects.order_by("pk").values_list("text", flat=True))


@pytest.mark.full
def test_every_post_form_of_every_page_has_one_stamp_and_no_other_form_has(db):
    furnished, seen = tour.furnish(), 0
    pages = tour.pages(furnished)
    pages[None] += [furnished.with_news.seat_at(1).link]
    for user, urls in pages.items():
        client = browser_of(user)
        for url in urls:
            for form in visit(client, url).soup.select("form"):
                posts = form.get("method", "").lower() == "post"
                assert len(form.select("input[name=form_stamp]")) == posts, (url, form)
                seen += posts
    assert seen > 60


def test_every_post_form_in_a_template_has_the_stamp():
    seen = 0
    for template in Path("templates").rglob("*.html"):
        source = template.read_text()
        assert "formmethod" not in source, template
        for form in re.findall(r"<form\b.*?</form>", source, re.IGNORECASE | re.DOTALL):
            posts = bool(re.search(r"""\smethod\s*=\s*(?!["']?get)""", form, re.IGNORECASE))
            assert form.count("{{ form_stamp }}") == posts, (template, form)
            seen += posts
    assert seen > 50


def test_a_double_tap_makes_one_game_and_leads_to_it(ada, ben):
    client, url, data = new_game(ada, ben)
    first, second = client.post(url, data), client.post(url, data)
    assert first.url == second.url == Game.objects.get().get_absolute_url()


def test_a_double_tap_makes_one_season(api, ada):
    league = Contest(api, ada).league
    opened = page_for(ada, page("new-tournament", league))
    first, second = double_tap(opened, opened.texts("main button")[-1], name="Spring")
    assert Tournament.objects.filter(terms__title="Spring").count() == 1
    assert second.path == first.url


def test_a_double_tap_gives_one_day_and_says_so_once(game):
    _, second = double_tap(by_link(game, 1), "Give them another day")
    assert round((fresh(game).deadline - game.deadline) / timedelta(hours=1)) == 24
    assert second.texts(".notice") == ["You gave Ada more time."]


def test_a_first_answer_whose_cookies_arrived_is_not_said_twice(game):
    opened = by_link(game, 1)
    opened.client.post(*form_with(opened, "Give them another day"))
    assert opened.submit("Give them another day").texts(".notice") == ["You gave Ada more time."]


def test_a_browser_without_cookies_makes_one_remark(game):
    url, data = form_with(by_link(game, 0), "Send", text="Hello")
    assert Client().post(url, data).url == Client().post(url, data).url
    assert said() == ["Hello"]


def test_other_words_and_the_same_words_from_a_fresh_page_are_said(game):
    opened = by_link(game, 0)
    opened.submit("Send", text="Hello").submit("Send", text="Hello")
    opened.submit("Send", text="Bye")
    assert said() == ["Hello", "Hello", "Bye"]


def test_another_button_of_the_same_form_acts(db):
    opened = page_for(None, "/")
    form = opened.soup.select_one("form[action='/games/practice/']")
    for bot in ("easy", "strong", "easy"):
        opened.client.post(form["action"], untouched(form) | {"bots": bot})
    assert Game.objects.count() == 2


def test_a_post_without_a_stamp_acts_each_time(game):
    for _ in range(2):
        Client().post(f"{game.seat_at(0).link}say/", {"text": "Hello"})
    Client().post(game.seat_at(0).link, {"turn": 1, "move": "take white blue red"})
    assert (said(), fresh(game).turn, Receipt.objects.count()) == (["Hello", "Hello"], 2, 0)


def test_a_refused_form_shows_its_errors_each_time_and_acts_once_corrected(ada, ben):
    client, url, data = new_game(ada, ben)
    for _ in range(2):
        assert len(complaints(client.post(url, data | {"opponents": "ben"}))) == 1
    assert Receipt.objects.count() == 0
    assert client.post(url, data).url == Game.objects.get().get_absolute_url()


def test_a_form_sent_again_from_the_back_button_says_that_it_did_nothing(game, time_machine):
    opened = by_link(game, 1)
    opened.submit("Give them another day")
    deadline = fresh(game).deadline
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert opened.submit("Give them another day").texts(".notice") == [
        "This form was already sent, so nothing more was done. "
        "To do it again, reload the page first."
    ]
    assert fresh(game).deadline == deadline


def test_a_token_is_made_once_and_its_key_is_neither_stored_nor_shown_again(ada):
    opened = page_for(ada, "/settings/tokens/")
    button = opened.texts("main form.panel button")[0]
    first, second = double_tap(opened, button, name="Script")
    [key] = [
        word
        for word in BeautifulSoup(first.text, "html.parser").get_text(" ").split()
        if ApiToken.digest_of(word) == ApiToken.objects.get().digest
    ]
    assert second.text("h1") == "Already sent"
    assert key not in f"{second.html} {every_cell()} {list(Receipt.objects.values())}"


def test_double_taps_ask_for_one_code_and_sign_in_with_it(ada):
    opened = page_for(None, "/sign-in/")
    _, asking = double_tap(opened, opened.texts("main button")[0], email=ada.email)
    _, home = double_tap(asking, asking.texts("main button")[0], code=Ticket.objects.get().code)
    assert (home.path, who(home.client)) == ("/", ada.email)


def test_a_second_tap_after_signing_in_is_not_taken_for_a_forgery(ada):
    opened = page_for(None, tickets.issue(ada.email).link)
    for _ in range(2):
        home = opened.submit(opened.texts("main button")[0])
        assert (home.status, home.path, who(home.client)) == (200, "/", ada.email)


@pytest.mark.parametrize("case", ["another browser", "later", "signed out"])
def test_a_used_sign_in_link_signs_in_nobody_else(ada, case, time_machine):
    opened = page_for(None, tickets.issue(ada.email).link)
    url, data = form_with(opened, opened.texts("main button")[0])
    again = page_for(None, "/sign-in/").client
    if case != "another browser":
        again.cookies = copy.deepcopy(opened.client.cookies)
    opened.client.post(url, data)
    if case == "later":
        time_machine.move_to(timezone.now() + timedelta(minutes=1))
    if case == "signed out":
        opened.client.logout()
    assert (again.post(url, data).url, who(again)) == ("/", None)


def upload(request):
    League.objects.create(name=request.FILES["file"].read().decode())
    return redirect("/")


def undone(request):
    try:
        with transaction.atomic():
            League.objects.create(name="Half")
            raise Invalid("No.")
    except Invalid as refusal:
        return HttpResponse(str(refusal))


def only_with_a_league(request):
    with refusals_as_messages(request):
        if not League.objects.exists():
            raise Invalid("Not yet.")
        League.objects.create(name="Second")
    return redirect("/")


urlpatterns = [
    path("upload/", upload),
    path("undone/", undone),
    path("second/", only_with_a_league),
    *site,
]


@pytest.mark.urls(__name__)
def test_the_same_upload_acts_once_and_another_file_acts(db):
    for content in (b"One", b"One", b"Two"):
        Client().post("/upload/", {"form_stamp": "s", "file": SimpleUploadedFile("a.csv", content)})
    assert sorted(League.objects.values_list("name", flat=True)) == ["One", "Two"]


@pytest.mark.urls(__name__)
def test_a_refusal_that_undid_its_work_is_shown_again(db):
    assert [Client().post("/undone/", {"form_stamp": "s"}).text for _ in "12"] == ["No.", "No."]


@pytest.mark.urls(__name__)
def test_a_form_that_was_refused_with_a_redirect_can_act_later_and_once(db):
    Client().post("/second/", {"form_stamp": "s"})
    League.objects.create(name="First")
    for _ in range(2):
        Client().post("/second/", {"form_stamp": "s"})
    assert League.objects.count() == 2


def test_a_form_that_led_to_the_sign_in_page_acts_after_signing_in(ada, ben):
    client, url, data = new_game(ada, ben)
    del client.cookies["sessionid"]
    assert client.post(url, data).url.startswith("/sign-in/")
    client.force_login(ada)
    assert client.post(url, data).url == Game.objects.get().get_absolute_url()


def test_a_double_tap_replaces_a_link_once(game):
    opened = page_for(game.seat_at(0).player, f"{game.get_absolute_url()}new-link/")
    _, second = double_tap(opened, opened.texts("main button")[0])
    assert second.text("h1") == "Already sent"


def test_backups_keep_the_receipts_of_the_api_and_not_those_of_forms(game, ada):
    by_link(game, 0).submit("Send", text="Hello")
    kept = Receipt.objects.create(user=ada, key="k")
    assert (Receipt.objects.count(), list(tables.rows_of(Receipt))) == (2, [kept])


def test_a_crash_after_the_service_leaves_nothing_and_the_second_try_acts(game, monkeypatch):
    url, data = form_with(by_link(game, 0), "Send", text="Hello")
    with monkeypatch.context() as patch:
        patch.setattr("games.views.access.Visit.back", lambda *_: 1 / 0)
        assert Client(raise_request_exception=False).post(url, data).status_code == 500
    assert said() == []
    assert Client().post(url, data).status_code == 302
    assert said() == ["Hello"]


def test_sent_forms_are_forgotten_after_a_day(game, time_machine):
    by_link(game, 0).submit("Send", text="Hello")
    for hours, left in ((23, 1), (2, 0)):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        pruning.prune()
        assert Receipt.objects.count() == left


@pytest.mark.django_db(transaction=True)
def test_a_copy_that_arrives_mid_work_waits_and_gets_the_same_answer(ada, ben):
    client, url, data = new_game(ada, ben)
    twin, working, arrived = Client(), threading.Event(), threading.Event()
    twin.cookies = copy.deepcopy(client.cookies)

    def hold(**_):
        working.set()
        assert arrived.wait(HANG)

    def note_waiting(execute, sql, *rest):
        """These are the statements at which SQLite and PostgreSQL make it wait."""
        if sql.startswith(("BEGIN", 'INSERT INTO "games_receipt"')):
            arrived.set()
        return execute(sql, *rest)

    def send(sender, *wrappers):
        try:
            connection.execute_wrappers.extend(wrappers)
            return sender.post(url, data).get("Location")
        finally:
            arrived.set()
            connection.close()

    post_save.connect(hold, sender=Game)
    try:
        with ThreadPoolExecutor(2) as pool:
            first = pool.submit(partial(send, client))
            assert working.wait(HANG)
            second = pool.submit(partial(send, twin, note_waiting))
            assert first.result() == second.result() == Game.objects.get().get_absolute_url()
    finally:
        post_save.disconnect(hold, sender=Game)
